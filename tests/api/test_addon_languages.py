"""An add-on game brings translations of its own."""

from tests.support.addons import CURFEW


def test_its_translation_is_used_and_a_language_that_it_lacks_gets_english(
    open_arcade, monkeypatch, tmp_path
):
    (installed := tmp_path / "packages" / "curfew-1.0.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Name: curfew\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[afterglow.games]\ncurfew = curfew\n")
    monkeypatch.syspath_prepend(installed.parent)
    monkeypatch.syspath_prepend(CURFEW)
    arcade = open_arcade()
    (folder := arcade.settings.data_dir / "translations").mkdir(parents=True)
    for language in ("de", "nl"):
        (folder / f"{language}.po").write_text('msgid "Language"\nmsgstr "?"\n')
    arcade.restart()

    for language, title, label in (("de", "Sperrstunde", "Lampe 9"), ("nl", "Curfew", "Lamp 9")):
        page = arcade.guest().web.get("/play/curfew", headers={"Accept-Language": language}).text
        assert f'<html lang="{language}"' in page
        assert f"<title>{title}" in page
        assert f'aria-label="{label}"' in page
