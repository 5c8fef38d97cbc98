"""Whose language a request gets, and how text is put into it."""

import re
from datetime import date

import pytest
from flask import render_template_string

from app.core.i18n import gettext, ngettext, translate
from app.core.setting_values import SetupError
from app.rules.contract import Message, PluralMessage
from tests.support.clients import PASSWORD

DUTCH = """\ufeffmsgid ""\r
msgstr "Content-Type: text/plain; charset=utf-8\\n"\r
\r
msgid "Language"\r
msgstr "Taal"\r

msgid "{count} step"
msgid_plural "{count} steps"
msgstr[0] "{count} stap"
msgstr[1] "{count} stappen"

msgid "Ask <a>{name}</a>"
msgstr "<script>Vraag <a>{name}</a> {typo}"
"""


@pytest.fixture
def arcade(open_arcade):
    """A site whose host has added a language, with one file as Notepad saves it."""
    arcade = open_arcade()
    folder = arcade.settings.data_dir / "translations"
    folder.mkdir(parents=True)
    (folder / "nl.po").write_bytes(DUTCH.encode())
    (folder / "it.po").write_text("msgid broken")
    arcade.restart()
    return arcade


def language_of(client, wish=""):
    return re.search(
        r'<html lang="(.*?)"', client.web.get("/", headers={"Accept-Language": wish}).text
    )[1]


def test_the_players_own_choice_comes_first_then_the_browsers_then_the_sites(arcade, guest):
    assert [language_of(guest, wish) for wish in ("", "xx, nl-BE;q=0.8, en;q=0.5", "nl;q=0")] == [
        "en",
        "nl",
        "en",
    ]
    arcade.restart(guest, language="NL")
    assert [language_of(guest, wish) for wish in ("xx", "en-US")] == ["nl", "en"]
    assert (
        guest.web.post("/language", data={"language": "en", "next": "/daily"}).location == "/daily"
    )
    assert language_of(guest, "nl") == "en"
    assert guest.web.post("/language", data={"language": "xx"}).status_code == 422
    with pytest.raises(SetupError, match="LANGUAGE must be one of these: en, "):
        arcade.restart(language="xx")


def test_a_choice_follows_its_account_and_not_the_next_person(arcade, guest, ada):
    guest.web.post("/language", data={"language": "nl"})
    guest.sign_up("Bo")
    (elsewhere := arcade.guest()).log_in("Bo", PASSWORD).ok()
    assert language_of(elsewhere) == "nl"
    ada.web.post("/language", data={"language": "nl"})
    assert language_of(ada, "en") == "nl"
    ada.post("/logout")
    assert language_of(ada, "en") == "en"


def test_values_are_written_in_the_language_and_nothing_becomes_markup(arcade):
    with arcade.app.test_request_context(headers={"Accept-Language": "nl"}):
        steps = PluralMessage("{count} step", "{count} steps", 1200)
        assert (steps, translate(steps)) == ("1,200 steps", "1.200 stappen")
        assert ngettext("{count} step", "{count} steps", 1) == "1 stap"
        values = {"a": date(2026, 3, 4), "b": ["x", "y", Message("Language")], "c": "ليلى"}
        assert gettext("{a}: {b}, {c}", **values) == "4 mrt 2026: x, y en Taal, \u2068ليلى\u2069"
        source = '{{ _("Ask <a>{name}</a>", name=name, a={"href": name}) }} {{ steps }}'
        assert render_template_string(source, name='"<b>{a}', steps=steps) == (
            '&lt;script&gt;Vraag <a href="&#34;&lt;b&gt;&#123;a}">&#34;&lt;b&gt;{a}</a> {typo} 1.200 stappen'
        )


def test_a_script_and_the_offline_pages_come_in_their_urls_language(arcade, guest):
    page = guest.web.get("/play/simon", headers={"Accept-Language": "nl"}).text
    url = re.search(r'<script type="module" src="(.*?)"', page)[1]
    assert 'tn({"one":"{count} stap"},"{count} stappen"' in guest.web.get(url).text
    assert (
        "stappen"
        not in guest.web.get(url.replace("-nl/", "/"), headers={"Accept-Language": "nl"}).text
    )
    worker = guest.web.get("/service-worker.js?language=nl").text
    assert url in worker
    assert re.search(r'"version": "\w+-nl"', worker)
    assert url not in guest.web.get("/service-worker.js", headers={"Accept-Language": "nl"}).text


def test_a_broken_file_is_named_and_stops_nothing(arcade, guest, caplog):
    assert "Language" in guest.web.get("/", headers={"Accept-Language": "it"}).text
    assert "it.po are left out" in caplog.text


def test_the_command_starts_a_language_and_keeps_what_is_translated(arcade, tmp_path):
    (source := tmp_path / "game").mkdir()
    (source / "a.js").write_text(
        'say(`${t("Language")} ${tn("{count} step",\n "{count} steps", 2)}`);'
    )
    (source / "a.html").write_text('{{ pgettext("verb", "Play") }} {{ _("One", a=_("Two")) }}')
    (source / "a.py").write_text('Goal(Message("Three " "words", size=Message("Four")))')
    file = arcade.settings.data_dir / "translations/nl.po"
    assert "5 of 7 texts" in arcade.command("translate", file, "--source", source).stdout
    assert 'msgstr[1] "{count} stappen"' in file.read_text()
    assert "Name" in arcade.command("translate", tmp_path / "dutch.po", status=2).stderr


def test_an_error_changes_its_words_and_never_its_code_or_a_csvs_columns(open_arcade):
    ada = open_arcade().member("Ada")
    play, french = ada.deal("tiles"), {"Accept-Language": "fr-CA"}
    body = {"turn": 0, "moves": [{"undo": True}]}
    english, other = (
        ada.post(f"/plays/{play['id']}/moves", body, headers=headers).json
        for headers in ({}, french)
    )
    assert "annuler" in other.pop("detail")
    assert english == other | {"detail": "There is nothing to undo."}
    assert "rank,username,score" in ada.web.get("/leaderboard.csv", headers=french).text


@pytest.mark.parametrize(
    ("language", "letters"), [("ja", "\u3040-\u9fff"), ("ar", "\u0600-\u06ff ")]
)
def test_a_generated_nickname_is_in_the_language_and_can_be_taken(open_arcade, language, letters):
    guest = open_arcade(language=language).guest()
    nickname = guest.get("/nicknames/random").ok()["nickname"]
    assert re.fullmatch(f"[{letters}]+", nickname)
    guest.sign_up(nickname)
