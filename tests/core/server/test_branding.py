"""A site's own name, logo and colours."""

import io
import json
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from spieltisch import SpieltischError, hookimpl
from spieltisch.registry import Registry
from spieltisch.server.branding.brand import Brand
from spieltisch.server.branding.colours import fitted
from spieltisch.server.settings import Site
from tests.core.server.visiting import fetch

WEB = Path(__file__).parents[3] / "clients/web"
PUBLIC = WEB / "public"
FILES = {"index.html": WEB / "page.html", **{path.name: path for path in PUBLIC.iterdir()}}
NAME = 'Tom & "Jerry" </title>\\1'


def contrast(*colours):
    def luminance(colour):
        shares = [byte / 255 for byte in bytes.fromhex(colour[1:])]
        linear = [one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in shares]
        return sum(weight * one for weight, one in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, paler = sorted(map(luminance, colours))
    return (paler + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_words_on_any_colour_can_be_read(theme):
    for colour in ("#" + "".join(digits) for digits in product("09f", repeat=3)):
        assert contrast(fitted("accent", colour, theme), "#ffffff") >= 4.5
        for surface in ("table", "felt"):
            assert contrast(fitted(surface, colour, theme), "#fdf4e2") >= 5.5


def test_a_colour_that_suits_is_kept_and_another_keeps_its_hue():
    assert fitted("table", "#1D4E89", "light") == "#1d4e89"
    red, green, blue = bytes.fromhex(fitted("accent", "#ff0", "light")[1:])
    assert red == green > blue == 0


async def test_the_page_its_manifest_and_its_style_are_the_sites(server, web_root):
    for name in ("index.html", "manifest.webmanifest"):
        (web_root / name).write_bytes(FILES[name].read_bytes())
    (web_root / "app.css").write_text("a{}")
    (registry := Registry()).add(
        "web", lambda: SimpleNamespace(spieltisch_web_root=hookimpl(lambda: web_root))
    )
    await server.start(registry=registry, site=Site(NAME, table="#1d4e89"))
    page, manifest, style = [
        (await fetch(server, path))[1] for path in ("/t/a", "/manifest.webmanifest", "/app.css")
    ]
    assert "<title>Tom &amp; &quot;Jerry&quot; &lt;/title&gt;\\1</title>" in page and "Spieltisch" not in page
    described = json.loads(manifest.partition("\r\n\r\n")[2])
    assert described["name"] == NAME and f'content="{described["theme_color"]}"' in page
    assert 'a{}:root{--table:#1d4e89}:root[data-theme="dark"]{--table:#' in style


def test_without_settings_no_file_changes():
    for name, path in FILES.items():
        assert Brand(Site()).applied(name, path.read_bytes()) == path.read_bytes()


@pytest.mark.parametrize(("ink", "ground"), [("white", (43, 42, 45)), ("navy", (255, 253, 247))])
def test_a_logo_stands_out_on_its_icons(ink, ground, tmp_path):
    logo = Image.new("RGBA", (90, 90))
    logo.paste(ink, (10, 40, 50, 60))
    logo.save(tmp_path / "logo.png")
    brand = Brand(Site(logo=tmp_path / "logo.png"))
    icon = Image.open(io.BytesIO(brand.applied("icon-192.png", b""))).convert("RGB")
    assert (icon.size, icon.getpixel((96, 20))) == ((192, 192), ground)
    assert icon.getpixel((96, 96)) == logo.getpixel((20, 50))[:3]
    assert b"data:image/png" in brand.applied("icon.svg", b"")


def test_a_logo_that_cannot_serve_is_named(tmp_path):
    Image.new("RGBA", (9, 9)).save(tmp_path / "clear.png")
    Image.effect_noise((99, 99), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:999])
    causes = {
        "none.png": "No such file",
        PUBLIC / "icon.svg": "export it",
        "clear.png": "transparent",
        "cut.png": "truncated",
    }
    for name, cause in causes.items():
        with pytest.raises(SpieltischError, match=rf"site\.logo: .*{cause}"):
            Brand(Site(logo=tmp_path / name))


@pytest.mark.parametrize("wrong", [{"accent": "red"}, {"felt": "#123;}"}, {"name": "a\nb"}, {"name": " "}])
def test_a_setting_that_cannot_work_is_named(wrong):
    with pytest.raises(ValueError, match=f"site.{next(iter(wrong))}"):
        Site(**wrong)
