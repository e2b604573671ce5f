"""The page's icons, drawn from an operator's logo."""

import base64
import io
import struct
from pathlib import Path

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from spieltisch.api.errors import SpieltischError

MOST_PIXELS = 50_000_000
MOST_BYTES = 64 * 2**20
_LARGEST = 512
_PALE, _DARK = "#fffdf7", "#2b2a2d"
# Pixels, and the logo's share of them. Android may cut all but a circle of four fifths of a maskable icon.
_TILES = {
    "icon-192": (192, 0.84),
    "icon-512": (512, 0.84),
    "icon-apple": (180, 0.8),
    "icon-maskable": (512, 0.56),
}


def icons_of(path: Path) -> dict[str, bytes]:
    """By the names of the files that they replace. An opaque logo goes on in its corner's colour."""
    logo = _read(path)
    has_outline = any(logo.getchannel("A").histogram()[:128])
    logo = logo.crop(logo.getbbox())
    logo.thumbnail((_LARGEST, _LARGEST))
    ground = _contrasting(logo) if has_outline else "#" + logo.convert("RGB").tobytes()[:3].hex()
    icons = {f"{name}.png": _png(_centred(logo, *layout, ground)) for name, layout in _TILES.items()}
    small = base64.b64encode(_png(_centred(logo, 128, 0.88, ground))).decode()
    icons["icon.svg"] = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
        '<clipPath id="tile"><rect width="64" height="64" rx="12"/></clipPath>'
        f'<image width="64" height="64" clip-path="url(#tile)" href="data:image/png;base64,{small}"/></svg>'
    ).encode()
    # Android's status bar uses only how opaque each pixel is, so a logo without an outline would be a square.
    if has_outline:
        icons["icon-status.png"] = _png(_centred(logo, 96, 1, "#0000"))
    return icons


def _read(path: Path) -> Image.Image:
    try:
        with Image.open(_content(path), formats=("PNG", "JPEG", "WEBP")) as file:
            if file.width * file.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            logo = ImageOps.exif_transpose(file).convert("RGBA")
    except UnidentifiedImageError:
        raise SpieltischError(f"site.logo: {path} is no PNG, JPEG or WebP; export it as a PNG") from None
    except Image.DecompressionBombError:
        raise SpieltischError(f"site.logo: {path} has more than {MOST_PIXELS:,} pixels") from None
    except OSError as error:
        raise SpieltischError(f"site.logo: cannot read {path}: {error.strerror or error}") from None
    except (SyntaxError, TypeError, ValueError, struct.error) as error:
        # Pillow has no exception of its own for damaged metadata.
        raise SpieltischError(f"site.logo: {path} is damaged: {error}") from None
    if logo.getbbox() is None:
        raise SpieltischError(f"site.logo: {path} is transparent all over")
    return logo


def _content(path: Path) -> io.BytesIO:
    """From a file, Pillow would set aside as much memory as a damaged length asks for."""
    with path.open("rb") as file:
        if len(content := file.read(MOST_BYTES + 1)) > MOST_BYTES:
            raise SpieltischError(f"site.logo: {path} is larger than {MOST_BYTES // 2**20} MiB")
    return io.BytesIO(content)


def _contrasting(logo: Image.Image) -> str:
    return _DARK if ImageStat.Stat(logo.convert("L"), logo.getchannel("A")).mean[0] > 170 else _PALE


def _centred(logo: Image.Image, pixels: int, share: float, ground: str) -> Image.Image:
    scale = pixels * share / max(logo.size)
    scaled = logo.resize((max(1, round(logo.width * scale)), max(1, round(logo.height * scale))))
    tile = Image.new("RGBA", (pixels, pixels), ground)
    tile.alpha_composite(scaled, ((pixels - scaled.width) // 2, (pixels - scaled.height) // 2))
    return tile


def _png(picture: Image.Image) -> bytes:
    picture.save(out := io.BytesIO(), "PNG")
    return out.getvalue()
