"""`nnviz lessons`."""

from argparse import ArgumentParser, Namespace

from nnviz.lessons.loading import built_in


def add_lessons_options(parser: ArgumentParser) -> None:
    """It has none."""


def run_lessons(options: Namespace) -> None:
    for lesson in built_in().values():
        print(f"{lesson.id:<12}{lesson.title}: {lesson.summary}")
