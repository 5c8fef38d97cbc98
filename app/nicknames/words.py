"""Friendly words that are easy to spell, for nicknames and passwords.

A translation has lists of its own, of any length, in which each adjective fits each animal.
"""

from app.rules.messages import Message

PATTERN = Message("{adjective} {animal}")
ADJECTIVES = Message(
    "agile amber arctic bold bouncy brave breezy bright brisk calm cheery clever cosmic cosy "
    "curious dapper daring dazzling eager epic fancy fearless festive fluffy flying frosty gallant "
    "gentle gleeful glowing golden grand happy hardy helpful heroic honest hopeful jazzy jolly "
    "joyful keen kind lively loyal lucky lunar magic mellow merry mighty minty misty neat nimble "
    "noble patient peppy plucky polar polite proud quick quiet radiant rapid royal shiny silver "
    "smart smiling snowy solar sparkly speedy starry steady sunny super swift tidy trusty turbo "
    "upbeat valiant velvet vivid wise witty zesty zippy"
)
ANIMALS = Message(
    "alpaca antelope badger bee bison bobcat camel caribou cheetah chipmunk condor coyote crane "
    "cricket deer dingo dolphin dove dragon duck eagle eel elk emu falcon ferret finch firefly "
    "flamingo fox frog gazelle gecko giraffe goose hamster hare hawk hedgehog heron ibis iguana "
    "impala jaguar kangaroo kestrel kitten kiwi koala lark lemur leopard lion llama lobster lynx "
    "magpie marmot meerkat moose narwhal newt ocelot octopus orca osprey otter owl panda panther "
    "parrot pelican penguin pony puffin puma quail quokka rabbit raven reindeer robin salmon seal "
    "sparrow squirrel starfish swan tiger toucan turtle wombat wolf wren yak zebra"
)
