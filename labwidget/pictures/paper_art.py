"""The paper game's signs, for static pictures and the front end alike. A cell is 100 units wide."""

from typing import Any

# `js/paper/paper.css` has a variable for each of these colours, and a dark theme's value.
PALETTE = {
    "sheet": "#fffdf6",
    "rule": "#c5d8ea",
    "pencil": "#34312e",
    "water": "#1d6fb8",
    "shallows": "#bfe0f7",
    "worm": "#7a3fb0",
    "door": "#1d7a45",
    "blood": "#c0392b",
    "blush": "#f6c9c2",
}

# A label, a colour and a shape for each seat, so that seats never differ by colour alone.
SEATS = (
    ("Red", "#e0352b", "M-26 0a26 26 0 1 0 52 0a26 26 0 1 0-52 0"),
    ("Blue", "#2f80ea", "M-22-22h44v44h-44z"),
    ("Green", "#1fa355", "M0-31L30 21h-60z"),
    ("Orange", "#ec7c10", "M0-31L31 0L0 31L-31 0z"),
    ("Pink", "#de4fa6", "M-14-24h28l14 24l-14 24h-28l-14-24z"),
    ("Teal", "#12a0a8", "M-25 24v-24a25 25 0 0 1 50 0v24l-12-7l-13 7l-13-7z"),
)

_SIGNS = {
    "empty": '<circle r="5" fill="{pencil}" opacity=".55"/>',
    "river": '<path d="M-27-9q9-11 18 0t18 0t18 0M-27 11q9-11 18 0t18 0t18 0" stroke="{water}"/>',
    "flow": '<path d="M0 19V-19M-12-7L0-19L12-7" stroke="{water}"/>',
    "river end": '<circle r="36" fill="{shallows}"/><circle r="19" stroke="{water}"/>'
    '<circle r="5" fill="{water}"/>',
    "wormhole": '<path d="M-3 0a5 5 0 0 1 10 0a10 10 0 0 1-20 0a16 16 0 0 1 32 0a22 22 0 0 1-44 0'
    'a27 27 0 0 1 14-23" stroke="{worm}"/>',
    "arsenal": '<path d="M-23 23L23-23M23 23L-23-23M-26 7L-7 26M26 7L7 26" stroke="{pencil}"/>',
    "hospital": '<path d="M-8-24h16v16h16v16h-16v16h-16v-16h-16v-16h16z" fill="{blush}" '
    'stroke="{blood}"/>',
    "treasure": '<path d="M-25 20v-26q0-14 14-14h22q14 0 14 14v26z" fill="#ffd95e" '
    'stroke="#8a5a10"/><path d="M-25-2h50M0-5v11" stroke="#8a5a10"/>',
    "fake": '<path d="M-25 20v-26q0-14 14-14h22q14 0 14 14v26z" fill="#c9ccd1" stroke="#5c6168"/>'
    '<path d="M-10-9l20 20m0-20l-20 20" stroke="#c0392b"/>',
    "way out": '<path d="M0 15V-15M-10-5L0-15L10-5" stroke="{door}"/>',
}

# Only the front end uses these icons, on its buttons and beside its text.
_ICONS = {
    "wall": '<path d="M0-30V30" stroke="{pencil}" stroke-width="9"/>',
    "monolith": '<path d="M-6-30V30" stroke="{pencil}" stroke-width="14"/>'
    '<path d="M2-16l16-12M2 0l16-12M2 16l16-12M2 32l16-12" stroke="{pencil}" stroke-width="4"/>',
    "exit": '<path d="M0-32v10M0 32v-10" stroke="{pencil}" stroke-width="12"/>'
    '<path d="M-22 0H24M12-12L24 0L12 12" stroke="{door}"/>',
    "frame": '<path d="M-26-26h52v52h-52z" stroke="{pencil}" stroke-dasharray="7 10.3"/>',
    "shoot": '<path d="M-10 27V-6q0-16 10-25q10 9 10 25v33z" fill="#e8b54a" stroke="{pencil}"/>'
    '<path d="M-10-2h20M-13 27h26" stroke="{pencil}"/>',
    "grenade": '<circle cx="-3" cy="8" r="21" fill="#6b7f4a" stroke="{pencil}"/>'
    '<path d="M7-11l6-9q6-8 13-3" stroke="{pencil}"/>'
    '<circle cx="27" cy="-23" r="6" fill="#f08a1c"/>',
    "knife": '<path d="M-9 3L27-28Q27-4 1 13z" fill="#cfd8df" stroke="{pencil}"/>'
    '<path d="M-7 11L-24 27" stroke="#a9692c" stroke-width="12"/>',
    "healthy": '<path d="M0 26L-24 1a15 15 0 0 1 24-18a15 15 0 0 1 24 18z" fill="{blood}" '
    'stroke="{blood}"/>',
    "wounded": '<path d="M0 26L-24 1a15 15 0 0 1 24-18a15 15 0 0 1 24 18z" stroke="{blood}"/>'
    '<path d="M0 26L-24 1a15 15 0 0 1 24-18l-6 14l10 8z" fill="{blood}"/>',
    "dead": '<path d="M-13 26v-12a24 24 0 1 1 26 0v12zM-4 26v-7M5 26v-7" stroke="{pencil}"/>'
    '<path d="M-10-5v.1M10-5v.1" stroke="{pencil}" stroke-width="12"/>',
    "pencil": '<path d="M-27 27l5-19l35-35l14 14l-35 35z" fill="#ffd95e" stroke="{pencil}"/>'
    '<path d="M-22 8l14 14" stroke="{pencil}"/>',
    "eraser": '<path d="M-28 8L4-24L28 0L4 24h-16z" fill="{blush}" stroke="{pencil}"/>'
    '<path d="M-14-6L10 18" stroke="{pencil}"/>',
    "move": '<path d="M0-29V29M-29 0H29M-9-20L0-29L9-20M-9 20L0 29L9 20M-20-9L-29 0L-20 9'
    'M20-9L29 0L20 9" stroke="{pencil}"/>',
    "number": '<path d="M-25-11l10-9v40M3-11a11 11 0 1 1 19 9L3 20h24" stroke="{pencil}"/>',
}


def sign(name: str) -> str:
    return _SIGNS[name].format(**PALETTE)


def _token(color: str, shape: str) -> str:
    return (
        f'<path d="{shape}" fill="{color}" stroke="#2a2420" stroke-width="3.5"/>'
        '<path d="M-8 0v.1M8 0v.1" stroke="#fff" stroke-width="13"/>'
        '<path d="M-7 1v.1M9 1v.1" stroke="#2a2420" stroke-width="6"/>'
    )


def for_front_end() -> dict[str, Any]:
    themed = {name: f"var(--lw-{name})" for name in PALETTE}
    return {
        "signs": {name: art.format(**themed) for name, art in (_SIGNS | _ICONS).items()},
        "seats": [
            {"label": label, "color": color, "token": _token(color, shape)}
            for label, color, shape in SEATS
        ],
    }
