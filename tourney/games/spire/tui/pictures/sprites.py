"""Small figures of our own, one for each family of creature or room. Two pixels make a cell."""

from typing import Final

from textual.content import Content

from tourney.tui.play.drawing import Picture

# In order: the first family with a word that is in a monster's id is that monster's.
# A screen's id is @ and its name.
_FAMILIES: Final = {
    "knight": ("$error", "Ironclad"),
    "huntress": ("$success", "Silent"),
    "automaton": ("$primary", "Defect"),
    "monk": ("$secondary", "Watcher"),
    "rest": ("$warning", "@rest"),
    "chest": ("$accent", "@chest @boss"),
    "event": ("$secondary", "@event"),
    "slime": ("$success", "Slime Writhing Darkling"),
    "gremlin": ("$secondary", "Gremlin"),
    "bug": ("$warning", "Louse Parasite Lagavulin Spiker"),
    "bird": ("$primary", "Byrd Cultist Chosen Awakened"),
    "worm": ("$accent", "Worm Snake Snecko Serpent Maw Dagger Repto"),
    "fungus": ("$error", "Fungi"),
    "ghost": ("$secondary", "ghost Nemesis Transient Torch Collector Book"),
    "heart": ("$error", "Heart"),
    "machine": ("$primary", "Sentry Guardian Orb Bronze Repulsor Exploder Deca Donu Head Spire"),
}
_PIXELS: Final = {
    "knight": """
        ...###....#.
        ..#####...#.
        ..#...#...#.
        ...###....#.
        ########.###
        ##.#######..
        ##.####.....
        ..##.##.....""",
    "huntress": """
        ..#...#.....
        ..#####.....
        ..#.#.##....
        ...###......
        .#######..#.
        ##########.#
        #.#####.....
        ..##..##....""",
    "automaton": """
        .#..####..#.
        ....#..##...
        ....####....
        #.########.#
        ..#.#..#.#..
        ..#.####.#..
        ....#..#....
        ...##..##...""",
    "monk": """
        ...##....###
        ..####...#.#
        ..####...###
        ...##.....#.
        .##########.
        .######...#.
        ..#####...#.
        .#######..#.""",
    "slime": """
        ............
        ....####....
        ..########..
        .#.##.#####.
        .#.##.#####.
        ############
        ##....######
        .##########.""",
    "gremlin": """
        #..........#
        ##..####..##
        .##########.
        ..#.##.###..
        ..########..
        ...#...##...
        ..########..
        ...##..##...""",
    "bug": """
        ............
        #..#........
        .##..#####..
        .###.##.###.
        #.##.##.####
        ####.##.####
        .##########.
        .#.#..#..#.#""",
    "bird": """
        ..###.....##
        .#.###...###
        ######..####
        ..#########.
        ..########..
        ...######...
        ....#..#....
        ...##.##....""",
    "worm": """
        .#####......
        ##.####.....
        #######.....
        .#.####....#
        ...###....##
        #.####...###
        ###########.
        ...#######..""",
    "fungus": """
        ...######...
        .###.###.##.
        ##.#########
        ######.###.#
        ............
        ...#.#.##...
        ...######...
        ..###..###..""",
    "ghost": """
        ....####....
        ..########..
        .#..##..###.
        .#..##..###.
        .##########.
        .###..#####.
        .##########.
        .#.##.##.##.""",
    "heart": """
        ..##....##..
        .####..####.
        ##.#########
        #.##########
        .##########.
        ..########..
        ...######...
        .....##.....""",
    "machine": """
        .....##.....
        ...######...
        #.##....##.#
        ####.##.####
        ####.##.####
        #.##....##.#
        ...######...
        .....##.....""",
    "rest": """
        .....#......
        ....##..#...
        ...####.#...
        ..###.####..
        ..##...###..
        ...##..##...
        ##........##
        ..########..""",
    "chest": """
        ............
        ..########..
        .##########.
        .....##.....
        .###.##.###.
        .####..####.
        .##########.
        .##########.""",
    "event": """
        ...######...
        ..##....##..
        ........##..
        ......###...
        .....##.....
        ............
        .....##.....
        ............""",
    "rogue": """
        ......###...
        .....#####..
        #....#.#.#..
        .#...#####..
        ..#.#######.
        ...########.
        .....#####..
        .....##.##..""",
}
WIDTH: Final = 12
HEIGHT: Final = 4


def sprite(creature_id: str, tint: str = "") -> Picture:
    family, colour = next(
        (
            (family, colour)
            for family, (colour, words) in _FAMILIES.items()
            if any(word in creature_id for word in words.split())
        ),
        ("rogue", "$warning"),
    )
    rows = _PIXELS[family].split()
    halves = [zip(up, low, strict=True) for up, low in zip(rows[::2], rows[1::2], strict=True)]
    lines = ["".join(" ▀▄█"[(a == "#") + 2 * (b == "#")] for a, b in each) for each in halves]
    return [Content.styled(line, tint or colour) for line in lines]
