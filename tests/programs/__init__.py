"""Correct programs in many styles, and programs with one bug each, in a folder for each topic."""

from importlib import import_module
from pkgutil import walk_packages

from .catalog import ELECTIVES, PROGRAMS

for found in walk_packages(__path__, f"{__name__}."):
    import_module(found.name)

BY_ID = {program.id: program for program in PROGRAMS + ELECTIVES}


def first_bug(question):
    return next(one for one in PROGRAMS if one.question == question and not one.correct)
