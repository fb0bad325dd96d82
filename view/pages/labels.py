"""How keys, percentages and tiles are written, in the window and in text."""


def key_label(key: str) -> str:
    """Spell a key as it is printed on a keyboard.

    Examples:
        >>> [key_label(key) for key in ("n", "escape", "ctrl+z", " ", "+")]
        ['N', 'Esc', 'Ctrl+Z', 'Space', '+']
    """
    return {"escape": "Esc", " ": "Space"}.get(key, key.title())


def percent(share: float) -> str:
    """Write a share as a percentage, which is 0% only for none and 100% only for all.

    Examples:
        >>> [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)]
        ['0%', '<1%', '50%', '>99%', '100%']
    """
    text = f"{share:.0%}"
    if text == "0%" and share > 0:
        return "<1%"
    if text == "100%" and share < 1:
        return ">99%"
    return text


def tile_label(tile: int) -> str:
    """Write a tile's number, shortened if it has more than six digits.

    Examples:
        >>> [tile_label(2**power) for power in (17, 20, 29, 30, 50)]
        ['131072', '1M', '512M', '1G', '2^50']
    """
    power = tile.bit_length() - 1
    if power < 20:
        return str(tile)
    if power >= 50:
        return f"2^{power}"
    thousands, rest = divmod(power, 10)  # 2**10 is about a thousand
    unit = {2: "M", 3: "G", 4: "T"}[thousands]
    return f"{2**rest}{unit}"
