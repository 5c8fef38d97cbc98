"""For each game, a short play from the deal to the end."""


def simon(client, **fields):
    return client.score_in_simon(3, **fields)


def keybeats(client, **fields):
    play = client.repeat_rounds(client.deal("keybeats", **fields), 3)
    return client.slip(client.slip(client.slip(play)))


def blinks(client):
    play = client.answer_duel(client.answer_duel(client.deal("blinks"), 1), 2)
    for _ in range(3):
        play = client.answer_duel(client.answer_duel(play, 1), 2, right=False)
    return play


def tiles(client, **fields):
    return client.solve(client.deal("tiles", **fields))


def pipes(client, **fields):
    return client.solve(client.deal("pipes", **fields))


def game4096(client, **fields):
    return client.slide(client.deal("4096", mode="full-board", **fields), 1000)


FINISHERS = {
    "simon": simon,
    "keybeats": keybeats,
    "blinks": blinks,
    "tiles": tiles,
    "pipes": pipes,
    "4096": game4096,
}
