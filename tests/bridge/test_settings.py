import pytest

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import Layout, Size
from hardware_bridge.config.settings import Settings, load_settings

PLAIN = "[simonblinks]\nserial = COM3\nwall = yard\nkey = a%b\nreset_wait = 1.5\n"
MEANT = Settings(serial="COM3", wall="yard", key="a%b", reset_wait=1.5)


@pytest.fixture
def load(tmp_path):
    def load(content, **flags):
        path = tmp_path / "simonblinks.cfg"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(flags, path)

    return load


SAVED_AS = {
    "plain": PLAIN,
    "bom": PLAIN.encode("utf-8-sig"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "accents": f"; fa\xe7ade\n{PLAIN}",
    "upper case": PLAIN.replace("serial", "SERIAL").replace("simonblinks", "SimonBlinks"),
    "quotes": PLAIN.replace("COM3", '"COM3" ; left').replace("yard", "'yard'"),
    "curly quotes": PLAIN.replace("COM3", "“COM3”"),
    "comments": "# serial = COM1\n" + PLAIN.replace("\n", "  # why\n; wall = no\n"),
    "colons and indents": PLAIN.replace(" =", ":").replace("wall", "\t wall"),
    "pasted": PLAIN.replace(" = ", "\xa0=\xa0").replace("COM3", "COM3\u200b"),
    "decimal comma": PLAIN.replace("1.5", "1,5"),
    "other keys": PLAIN + "volume = 80%\nvolume = '9\nfullscreen\n[other]\nserial = COM9\n",
    "defaults": "[DEFAULT]\nserial = COM3\nwall = no\n" + PLAIN.replace("serial = COM3\n", ""),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_the_file_means_the_same_however_it_was_saved(load, how):
    assert load(SAVED_AS[how]) == MEANT


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("serial = COM3\n", r"line 1: put the line \[simonblinks\] above"),
        ("\n[simonblinks\nserial = COM3", "line 2: the heading lacks"),
        ("[simon]\nserial = COM3", r"no \[simonblinks\] section"),
        ("[simonblinks]\nserial COM3", "line 2: write this as `serial = value`"),
        ('[simonblinks]\r\n\r\nserial = "COM3', "line 3: the quotes"),
        (PLAIN + "Serial = COM4", "line 6: serial is already set .*line 2"),
        (PLAIN + "format = binary", "line 6: format must be raw or hex"),
        (PLAIN + "silence = nan", "line 6: silence must be a number of seconds from 1 to 600"),
        (PLAIN + "server = ftp://arcade.test", "line 6: server must be the site's address"),
        (PLAIN + "server = arcade.test:port", "line 6: server must be the site's address"),
        ("[simonblinks]\nserial = 192.168.1.50", "line 2: serial must be a serial port"),
        (PLAIN + "invert = maybe", "line 6: invert must be yes or no"),
        (PLAIN + "size = 300x300", "line 6: size must be .* 65,536 pixels"),
        (PLAIN + "output = wled.test", "line 6: output must be ddp://HOST"),
        (PLAIN + "output = sacn://a.test?universe=0", "universe must be .* from 1 to 63999"),
        (PLAIN + "output = ddp://a.test?universe=1", "has no setting 'universe'"),
        (PLAIN + "output = artnet://multicast", "only sACN has multicast"),
        (PLAIN.encode("utf-16"), "line 1: .* Save the file as UTF-8"),
        (PLAIN.encode("utf-16-be"), "line 1: .* Save the file as UTF-8"),
        (f"{PLAIN}map = fa\xe7ade.txt".encode("cp1252"), "line 6: .* Save the file as UTF-8"),
        pytest.param("#" * 100_001, "over 100,000 bytes", id="huge"),
    ],
)
def test_a_fault_is_reported_with_its_line(load, content, message):
    with pytest.raises(SettingsError, match=message):
        load(content)


def test_a_flag_wins_over_the_file_and_is_checked_too(load):
    settings = load(PLAIN + "format = binary", format="HEX", server="arcade.test:8000/")
    assert (settings.format, settings.server) == ("hex", "http://arcade.test:8000")
    with pytest.raises(SettingsError, match="--reset-wait: "):
        load(PLAIN, reset_wait="-1")


def test_each_output_may_have_a_layout_of_its_own(load, tmp_path):
    lines = "output = ddp://a.test\noutput = artnet://b.test:7?pixel=mono&map=front.txt\n"
    settings = load(f"{PLAIN}size = 16 × 16\nserpentine = Yes\nbrightness = 40%\n{lines}")
    assert [(each.host, each.port) for each in settings.output] == [("a.test", 4048), ("b.test", 7)]
    assert [settings.layout_of(each) for each in settings.output] == [
        Layout(size=Size(16, 16), serpentine=True, brightness=40),
        Layout(map=tmp_path / "front.txt", pixel="mono", brightness=40),
    ]


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(SettingsError, match=r"Cannot read .*nowhere\.cfg"):
        load_settings({}, tmp_path / "nowhere.cfg")
