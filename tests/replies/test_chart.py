import io

from PIL import Image

from assistant.messages import Bar
from assistant.replies.chart import HEIGHT, WIDTH, chart_png


def test_bars_are_as_tall_as_their_counts():
    bars = [Bar("00–09", 10, 2), Bar("(−1) \\ 骰", 0, 2), Bar("20", 40, 2)]
    picture = Image.open(io.BytesIO(chart_png(bars, "fr")))

    def height(place):
        x = WIDTH * (2 * place + 1) // 6
        pixels = (picture.getpixel((x, y)) for y in range(HEIGHT // 10, HEIGHT))
        return sum(abs(red - blue) > 80 for red, _, blue in pixels)

    assert height(1) < 6  # The line of what is expected.
    assert round(height(2) / height(0), 1) == 4
