#!/usr/bin/env python3
"""Draws the README's picture: the demo's first pair, as a terminal emulator shows it. It needs the pyte package.

usage: screenshot.py GOLDPAIR docs/screen.svg
"""
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from support.processes import keep_home_in
from support.terminal import Terminal

COLUMNS, ROWS = 92, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
BACKGROUND, TEXT, DIM_TEXT = "#1c1f26", "#e2e4e9", "#7f8694"


class Screen(pyte.Screen):
    """pyte knows no dim text. goldpair uses no italics, so they stand for it."""

    def select_graphic_rendition(self, *codes, **options):
        codes = iter(codes)
        for code in codes:
            if code in (38, 48):
                group = [code, next(codes), next(codes)]
            else:
                group = {2: [3], 22: [22, 23]}.get(code, [code])
            super().select_graphic_rendition(*group)


def first_pair(goldpair, home):
    keep_home_in(home)
    config = home / ".config/goldpair/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text('theme = "dark"')
    terminal = Terminal(goldpair, "demo", size=(COLUMNS, ROWS))
    terminal.until_pair()
    terminal.press("\f")
    screen = Screen(COLUMNS, ROWS)
    pyte.ByteStream(screen).feed(terminal.frame())
    terminal.close()
    return screen


def runs(screen, row):
    """Each run of cells that look alike and hold no space, with its first column."""
    found = []
    for column in range(COLUMNS):
        cell = screen.buffer[row][column]
        if cell.data == " " and not cell.reverse:
            continue
        look = cell._replace(data="")
        if found and found[-1][1] == look and found[-1][0] + len(found[-1][2]) == column:
            found[-1][2] += cell.data
        else:
            found.append([column, look, cell.data])
    return found


def shapes(screen):
    for row in range(ROWS):
        top = MARGIN + row * CELL_HEIGHT
        for column, look, text in runs(screen, row):
            left, width = MARGIN + column * CELL_WIDTH, len(text) * CELL_WIDTH
            colour = f"#{look.fg}" if look.fg != "default" else DIM_TEXT if look.italics else TEXT
            if look.reverse:
                yield f'<rect x="{left}" y="{top}" width="{width}" height="{CELL_HEIGHT}" fill="{colour}"/>'
                colour = BACKGROUND
            weight = ' font-weight="bold"' if look.bold else ""
            yield f'<text x="{left}" y="{top + 14}" textLength="{width}" fill="{colour}"{weight}>{escape(text)}</text>'


def main(goldpair, output):
    with TemporaryDirectory() as home:
        screen = first_pair(goldpair, Path(home))
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" xml:space="preserve"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>',
        *shapes(screen),
        "</svg>\n",
    ]
    Path(output).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
