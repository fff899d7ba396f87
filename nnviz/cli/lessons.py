"""`nnviz lessons`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnviz.lessons.loading import built_in, find_lesson
from nnviz.pages import PERMANENT_PAGES, spec_of

KINDS = {str: "text", bool: "true or false", int: "number", float: "number"}


def add_lessons_options(parser: ArgumentParser) -> None:
    parser.add_argument("--check", metavar="FILE", help="look for mistakes in a lesson file")
    parser.add_argument("--facts", choices=PERMANENT_PAGES, help="list what a page can be asked")


def run_lessons(options: Namespace) -> None:
    if options.check:
        from nnviz.lessons.validation import validate

        validate(lesson := find_lesson(options.check), Path(options.check).name)
        print(f"{lesson.id}: no mistakes found. To try its outcomes, go through it in the window.")
    elif options.facts:
        spec = spec_of(options.facts)
        for name, fact in spec.facts.items():
            print(f"{name:<22}{KINDS[fact.kind]:<15}{fact.meaning}")
        print("\npoint_at:", *spec.target_ids)
    else:
        for lesson in built_in().values():
            print(f"{lesson.id:<12}{lesson.title}: {lesson.summary}")
