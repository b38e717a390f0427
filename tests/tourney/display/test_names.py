import pytest

from tourney.display.names import abbreviated, shortened


@pytest.mark.parametrize(
    ("name", "width", "short"),
    [
        ("Bash", 4, "Bash"),
        ("Perfected Strike+", 12, "Perfected…+"),
        ("Searing Blow+12", 10, "Searin…+12"),
        ("Shrug It Off", 11, "Shrug It O…"),
        ("Spike Slime (M) 2", 15, "Spike Slime M 2"),
        ("Spike Slime (M) 2", 11, "Spike… M 2"),
        ("The Guardian", 8, "Guardian"),
    ],
)
def test_an_abbreviation_marks_its_cut_and_keeps_a_final_number(name, width, short):
    assert abbreviated(name, width) == short


def test_a_shortened_name_keeps_its_end_and_counts_wide_characters_twice():
    assert shortened("champion-seed-000123", 14, tail=6) == "champio…000123"
    assert shortened("名前" * 4, 7) == "名前名…"
