#!/usr/bin/env python3
"""Usage: write-man-pages.py FOLDER VERSION TRANSLATION PROGRAM...

Writes each program's man page. All that it says of commands and options comes from --help.
TRANSLATION is a .po file, or empty for English.
"""

import contextlib
import gettext
import io
import os
import re
import subprocess
import sys


def load_translation(file):
    if not file:
        return gettext.NullTranslations()
    compiled = subprocess.check_output(["msgfmt", "--output-file=-", file])
    return gettext.GNUTranslations(io.BytesIO(compiled))


def read_help(program, *command):
    """The paragraphs of --help, each as its lines."""
    english = dict(os.environ, LC_ALL="C.UTF-8", LANGUAGE="en", ASAN_OPTIONS="detect_leaks=0")
    text = subprocess.check_output([program, *command, "--help"], env=english, encoding="utf-8")
    return [paragraph.splitlines() for paragraph in text.strip().split("\n\n")]


def find_lines(paragraphs, heading):
    return [line.strip() for lines in paragraphs if lines[0] == heading for line in lines[1:]]


def find_rows(paragraphs, heading):
    return [re.split(r"\s{2,}", line, maxsplit=1) for line in find_lines(paragraphs, heading)]


def escape(text):
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + text if text.startswith(".") else text


def print_heading(macro, text):
    print(f'.{macro} "{escape(text)}"')


def print_item(term, text):
    print(f".TP\n{term}\n{escape(text)}")


def bold(text):
    return rf"\fB{escape(text)}\fR"


def print_usage(paragraphs):
    name, arguments = find_lines(paragraphs, "Usage:")[0].split(" [OPTION…] ")
    print(bold(name), escape(_("[OPTION...]")), escape(_(arguments)))


def print_options(paragraphs):
    for option, meaning in find_rows(paragraphs, "Application Options:"):
        names, __, value = option.partition("=")
        print_item(bold(names) + (rf"=\fI{escape(_(value))}\fR" if value else ""), _(meaning))
    for example in find_lines(paragraphs, "Example:"):
        print(f".PP\n{escape(_('Example:'))}\n.IP\n.EX\n{escape(example)}\n.EE")


def print_commands(program, commands):
    print(bold("muster"), escape(_("COMMAND [OPTION...]")))
    print_heading("SH", _("COMMANDS"))
    for command, summary in commands:
        paragraphs = read_help(program, *command.split())
        print_heading("SS", command)
        print_usage(paragraphs)
        print(f".PP\n{escape(_(summary))}")
        print_options(paragraphs)

    print_heading("SH", _("EXIT STATUS"))
    print_item(bold("0"), _("Success."))
    print_item(bold("1"), _("Bad input, or a check that failed. The project is as it was."))
    print_item(bold("2"), _("Wrong usage."))


def print_surroundings(other_names):
    print_heading("SH", _("ENVIRONMENT"))
    print_item(bold("MUSTER_ISA"), _("Caps the vector width: scalar, sse2, avx2 or avx512."))
    print_heading("SH", _("FILES"))
    print_item(bold("~/.config/muster/trusted"), _("The projects whose own plugins may run."))
    print_item(bold("~/.local/share/muster/plugins"), _("Plugins for all of your projects."))
    print_item(bold("~/.local/share/muster/games"), _("Options and saved games."))
    print_heading("SH", _("SEE ALSO"))
    print(", ".join(bold(name) + "(1)" for name in other_names))


def print_page(program, version, programs):
    name = os.path.basename(program)
    paragraphs = read_help(program)
    commands = find_rows(paragraphs, "Commands:")
    summary = _("A level and AI editor for top-down games") if commands else _(paragraphs[1][0])

    print('.\\" -*- coding: UTF-8 -*-')
    print(f'.TH {name.upper()} 1 "" "Muster {version}"\n.ad l')
    print_heading("SH", _("NAME"))
    print(escape(f"{name} - {summary.rstrip('.')}"))
    print_heading("SH", _("SYNOPSIS"))
    if commands:
        print_commands(program, commands)
    else:
        print_usage(paragraphs)
    if find_rows(paragraphs, "Application Options:"):
        print_heading("SH", _("OPTIONS"))
        print_options(paragraphs)
    print_surroundings(os.path.basename(other) for other in programs if other != program)


def write_pages(folder, version, programs):
    os.makedirs(folder, exist_ok=True)
    for program in programs:
        file = os.path.join(folder, os.path.basename(program) + ".1")
        with open(file, "w", encoding="utf-8") as page, contextlib.redirect_stdout(page):
            print_page(program, version, programs)

    # Ninja goes by the time of the topmost folder.
    os.utime(folder)
    os.utime(os.path.dirname(folder))


_ = load_translation(sys.argv[3]).gettext
write_pages(sys.argv[1], sys.argv[2], sys.argv[4:])
