"""The filter for rude names, and nicknames."""

import pytest

from app.accounts.options import Options, change_options
from app.accounts.permissions import hosting_refusal, require_may_host
from app.accounts.rude_names import is_rude
from app.core.problems import Problem
from app.models import Player
from app.nicknames import validate_nickname, words
from tests.support.clients import PASSWORD

RUDE = """
    sh1t, SHIT, $h!t, s h i t, s.h.i.t, shiiit, shit123, 99shit, MrShit, shit_king, xXShitXx,
    5h1t, xXshitXx, mrshit, shitboy, gobshite, ilovesex, pornking, spaz,
    sh1thead, bullshitter, fuck, f*ck, fück,
    \uff46\uff55\uff43\uff4b, fu\u0441k,
    ifuckedup, FuUuCk, a55, BigAss, dumbass1,
    b1tch, sonofabitch, cunt, mrcunty, N1gger, Hitler88, nazi, bigdick, D1ckHead, penis69, wanker, 🖕🖕,
    Arschloch, DuHurensohn99, Scheiße, f0tze, Coño, HijoDePuta, el cabron, Connard, enculé, NiqueTaMère,
    ちんこ太郎, ｾｯｸｽ, 死ね, شرموطة, يا قَحْبَة, العرص
"""
ORDINARY = """
    Scunthorpe, Cassandra, Hancock, Dickens, Penistone, Essex, Sussex, Cockburn, Therapist, Titan,
    Classy, Bass, Grape, Analyst, Peacock, Shiitake, Butterfly, Assassin, Glasshead, Cocktail,
    Yoshitaka, Matsushita, Shota, Kshitij, Harshit, Ishita, Shital, Dikshit, Anushka, Sanal,
    Siriporn, Pornchai, Phuc, Bich, Dung, Dildora, Nazia, Nazir, Nigar, Nigel, Assad, Hassan, Fukuda,
    Lolita, Guro, Quim, Titus, Cumhur, Fanny, Analia, Slutsky, Bob, Anna L, Ana L, Ana L., Anu S,
    Ana1, Ana 1, Pak I, Josh It, Team 455, Room 717, Sam2011, xX_Sam_Xx, BS, MF, Hardcore Hal,
    TommyDickson, amydickens, JimmyCockburn,
    Ann, As, Con, Pen Island, 李明, Даша, محمد, Zoë, 🦊🦊, =1+1,
    Assétou, Marschall, Rosette, Concha, Cono, Computa, Constance, Bosser, Nik, Sharma, さくら, ホモサピエンス,
    なめこ, جاد, زبيدة, مكسيم
"""

ADJECTIVES, ANIMALS = words.ADJECTIVES.split(), words.ANIMALS.split()


def names(text):
    return [name.strip() for name in text.split(",")]


def sign_up(arcade, name):
    return arcade.guest().post("/accounts", {"username": name, "password": PASSWORD})


def test_rude_names_are_caught_however_they_are_spelt():
    assert [name for name in names(RUDE) if not is_rude(name, Options())] == []


def test_ordinary_names_pass():
    assert [name for name in names(ORDINARY) if is_rude(name, Options())] == []


def test_no_generated_nickname_is_rude():
    assert len(set(ADJECTIVES)) * len(set(ANIMALS)) > 8000
    assert [word for word in ADJECTIVES + ANIMALS if is_rude(word, Options())] == []


def test_a_site_blocks_and_allows_words_of_its_own():
    blocked = ("mr smith", "poo", "笨蛋", "дура", "67")
    options = Options(blocked_words=blocked, allowed_words=("dick",))
    caught = ["MrSmith", "ihatemrsm1th", "Poo", "p00", "PooHead", "大笨蛋", "Ты ДУРА", "DICKHEAD"]
    caught += ["Sam 67", "bigdick"]
    assert [name for name in caught if not is_rude(name, options)] == []
    assert [
        name for name in ("Pooja", "Smith", "Dick B", "Bo 1967") if is_rude(name, options)
    ] == []


def test_the_filter_guards_new_names_and_has_an_off_switch(arcade):
    refused = sign_up(arcade, "sh1t")
    assert (refused.refusal, refused.json["field"]) == ((422, "rude_name"), "username")
    with arcade.app.app_context():
        assert validate_nickname(" Cassandra ") == "Cassandra"
        with pytest.raises(Problem) as caught:
            validate_nickname("sh1t")
        assert (caught.value.status, caught.value.field) == (422, "nickname")
        change_options(filter_names=False)
        assert validate_nickname("sh1t") == "sh1t"
    sign_up(arcade, "sh1t").ok(201)
    with arcade.app.app_context():
        change_options(filter_names=True)
    arcade.guest().log_in("sh1t").ok()


def test_generated_nicknames_avoid_blocked_words(arcade, guest):
    with arcade.app.app_context():
        change_options(blocked_words=ANIMALS[:30])
    made = {guest.get("/nicknames/random").ok()["nickname"] for _ in range(30)}
    assert len(made) > 20
    assert {name.split()[1].lower() for name in made} <= set(ANIMALS[30:])


@pytest.mark.parametrize(
    ("who", "expected"), [("anyone", "yyyy"), ("accounts", "nnyy"), ("administrators", "nnny")]
)
def test_hosting_can_be_limited(arcade, who, expected):
    callers = [None, Player(), Player(username="Ada"), Player(username="Bo", is_admin=True)]
    with arcade.app.app_context():
        change_options(who_may_host=who)
        assert "".join("n" if hosting_refusal(each) else "y" for each in callers) == expected
        if who != "anyone":
            with pytest.raises(Problem, match="host a room"):
                require_may_host(None)
