import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import UserError
from nnviz.parse_input import parse_batch_size, parse_integer, parse_layers, parse_number


@pytest.mark.parametrize(
    ("parse", "texts", "expected"),
    [
        (parse_number, ["0.5", "0,5", " ,5 ", "5e-1", "0,500"], 0.5),
        (parse_number, ["-3", "−3", "-3,0"], -3),
        (parse_integer, ["50000", "50,000", "50.000", "50 000", "50'000", "5e4"], 50_000),
        (parse_batch_size, ["all", " Full "], None),
        (parse_layers, ["784,30,10", "784-30-10", "[784, 30, 10]", "784×30×10"], (784, 30, 10)),
        (parse_layers, ["", "none"], ()),
    ],
)
def test_every_usual_spelling_gives_the_same_value(parse, texts, expected):
    assert [parse(text, "It") for text in texts] == [expected] * len(texts)


@pytest.mark.parametrize(
    ("parse", "texts"),
    [
        (parse_number, ["", "fast", "nan", "inf", "1e999", "1,000", "1,2,3"]),
        (parse_integer, ["2.5", "ten", "1,000.000"]),
        (parse_layers, ["784,,10", "784,-30,10", "3.5", "a,b"]),
    ],
)
def test_unclear_text_is_refused_by_name(parse, texts):
    for text in texts:
        with pytest.raises(UserError, match=r"^The setting"):
            parse(text, "The setting")


@given(st.integers(0, 10**12), st.sampled_from(["", ",", ".", " "]))
def test_whole_numbers_are_read_back(number, separator):
    assert parse_integer(f"{number:,}".replace(",", separator), "It") == number


@given(st.text("0123456789,.-+e x²٣", max_size=12))
def test_any_text_gives_a_value_or_a_message(text):
    for parse, kind in [(parse_number, float), (parse_integer, int), (parse_layers, tuple)]:
        try:
            assert isinstance(parse(text, "It"), kind)
        except UserError as refusal:
            assert text.strip() in str(refusal)
