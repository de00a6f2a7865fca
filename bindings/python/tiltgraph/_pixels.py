"""A board as an image, in the shapes and colours of the other pictures."""

import numpy
from numpy.typing import NDArray

from ._layers import LAYERS, Layers

_CELL_PIXELS = 32
# A large board gets smaller cells.
_MAX_PIXELS = 2048
_FLOOR, _WALL, _DARK = (241, 239, 233), (74, 81, 96), (17, 20, 26)
_RED, _BLUE, _GREEN, _BROWN = (213, 94, 0), (0, 114, 178), (0, 158, 115), (138, 109, 31)
_GOLD = (245, 196, 49)


def picture(layers: Layers) -> NDArray[numpy.uint8]:
    _, rows, columns = layers.shape
    side = min(_CELL_PIXELS, _MAX_PIXELS // max(rows, columns))
    # Each pixel's place in its cell, from -0.5 to 0.5, and its distance from the centre by three measures.
    y, x = (numpy.indices((side, side)) + 0.5) / side - 0.5
    circle, square, diamond = numpy.hypot(x, y), numpy.maximum(abs(x), abs(y)), abs(x) + abs(y)
    shapes = [
        ("wall", square <= 0.5, _WALL),
        ("hole", circle < 0.44, _GREEN),
        ("hole", circle < 0.3, _DARK),
        ("pit", square < 0.44, _DARK),
        ("pit", (abs(abs(x) - abs(y)) < 0.07) & (square < 0.3), _FLOOR),
        ("sticky", numpy.hypot(x % 0.25 - 0.125, y % 0.25 - 0.125) < 0.07, _BROWN),
        ("red-target", abs(circle - 0.44) < 0.05, _RED),
        ("blue-target", abs(square - 0.44) < 0.05, _BLUE),
        ("target", abs(diamond - 0.48) < 0.06, _DARK),
        # Small enough that a tile shows around them.
        ("red", circle < 0.3, _RED),
        ("blue", square < 0.26, _BLUE),
        # Over a blue marble that rests on it.
        ("coin", circle < 0.2, _BROWN),
        ("coin", circle < 0.15, _GOLD),
        ("wall-right", x > 0.37, _WALL),
        ("wall-below", y > 0.37, _WALL),
    ]
    image = numpy.full((rows * side, columns * side, 3), _FLOOR, numpy.uint8)
    cells = image.reshape(rows, side, columns, side, 3)
    for layer, shape, colour in shapes:
        for row, column in numpy.argwhere(layers[LAYERS.index(layer)]):
            cells[row, :, column][shape] = colour
    return image
