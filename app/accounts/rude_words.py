"""Finds the rude words of the site's other languages in a name, by glin-profanity's lists.

All lists apply to every name, since a player can change their language. They hold many harmless
words and some people's names, which are taken out here.
"""

import functools
import json
import unicodedata
from importlib.metadata import distribution
from pathlib import Path

import regex

LISTS = ("german", "spanish", "french", "japanese", "arabic")
HARMLESS = """
    bonze fratze kimme lümmel mufti popel reudig rosette schabracke schiesser vögeln möpse ische
    asesinato asno concha drogas heroína infierno maciza maldito martillo racista trio pis pinche
    ramera semen chupetón marica
    baiser bander bite bitte bloblos bosser bourré bourrée cailler con conne déconne déconner drague
    folle gerbe gerber gueule meuf pédale péter pipi ramoner tanche trique veuve zizi pede chatte
    3p sm xx いたずら ウェブカメラ エスコート カント グロ しばり スラット
    スリット ディック なめ ファンタジー フィスト フック ハードコア ぽっちゃり
    ユダヤ人 ラティーナ ラバー ローター ロリータ ゲイの男性 レズビアン
    支配 女王様 女子高生 人種 挿入 噴出 平手打ち 毛深い 誘惑 幼児 両性 両刀 縛り ゴックン
    لعق بيضان مبادل لبوة لبوه لبوت وسخ علق فحل زان
    سادي سادى متع حمام جوزي مراتي مراتى مرات ورا شعر مشعر
    اركب فرس جاد محروم واقف بيحك لبن لبو شرقان افضي
    nek nik zeb zep kos sharma nayak nyak بنوتي بنوتى
    سلب عايز دكر تعبان اقعد اندر بوكسر بتاع مشتهي نكته كيشن سبيان بزاز
"""
MISSING = """
    hurenkind missgeburt spast spasti ficker fickdich wixer wixxer scheiss
    pendejo pendeja puto joder chingada culero
    ntm fdp niquetamere batard
    死ね ちんちん ちんぽ うんこ きちがい キチガイ
"""
MIN_LETTERS_INSIDE_WORDS = 7
"""A shorter word only counts alone, since it may be part of a name: Marschall, Computa."""
KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]{1,3}")
JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


def has_rude_word(words: list[str]) -> bool:
    """Says whether a name, split into its words, has one of the lists' words."""
    plain = [_plain(word) for word in words]
    joined, (alone, inside) = "".join(plain), _read_lists()
    # Japanese has no spaces, but a change of script ends a word. Arabic joins its article on.
    parts = regex.findall(r"\p{Katakana}[\p{Katakana}ー]*|\p{Hiragana}+|\p{Han}+", joined)
    candidates = {joined, *plain, *parts, *(word.removeprefix("ال") for word in plain)}
    return not alone.isdisjoint(candidates) or any(each in joined for each in inside)


def _plain(word: str) -> str:
    """Returns a word in small letters, without spaces, Latin accents or Arabic vowel signs."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ñ", "ny"))
    bare = regex.sub(r"(?<=[\p{Latin}\p{Arabic}])\p{M}+|[\s\u0640・-]", "", letters)
    return unicodedata.normalize("NFC", bare)


@functools.cache
def _read_lists() -> tuple[frozenset[str], tuple[str, ...]]:
    """Returns all the words, and those that also count inside other words."""
    listed = MISSING.split()
    for name in LISTS:
        file = distribution("glin-profanity").locate_file(
            f"glin_profanity/data/dictionaries/{name}.json"
        )
        listed += json.loads(Path(str(file)).read_bytes())["words"]
    words = frozenset(map(_plain, listed)) - set(map(_plain, HARMLESS.split()))
    return words, tuple(filter(_counts_inside, words))


def _counts_inside(word: str) -> bool:
    if JAPANESE.search(word):
        return len(word) > 1 and not KANA.fullmatch(word)
    return len(word) >= MIN_LETTERS_INSIDE_WORDS
