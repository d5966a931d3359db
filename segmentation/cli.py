"""The `segmentation` command's arguments. Nothing heavy is imported until one is carried out."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from segmentation.errors import SegmentationError
from segmentation.methods.registry import PARTITION_METHODS, SCRIBBLE_METHODS
from segmentation.settings import Settings, flag_of


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    try:
        if options.command is None:
            from segmentation.ui.server.launch import launch

            open_browser = not options.no_browser
            launch(
                options.host,
                options.port,
                open_browser,
                options.data,
                options.proxy_name,
                options.course,
            )
            return 0
        from segmentation.tuning import tune_process

        tune_process()
        return getattr(import_module(options.home), options.command)(options)
    except SegmentationError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail(
            "There is not enough memory. Close other programs, or work on a reduced copy with "
            "--max-side 2000."
        )
    except KeyboardInterrupt:
        return 130


def _fail(message: str) -> int:
    print("segmentation:", *message.split(), file=sys.stderr)
    return 1


def build_parser() -> Parser:
    parser = Parser(prog="segmentation", description="With no command, start the app.")
    parser.add_argument("--version", action="version", version=version("segmentation-lab"))
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a whole classroom")
    parser.add_argument("--port", type=port, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(home="segmentation.commands")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="where visitors' work is kept")
    parser.add_argument("--course", type=Path, metavar="FOLDER", help="your pictures and lesson")
    parser.add_argument(
        "--proxy-name",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that visitors type to reach a proxy",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    cut = commands.add_parser("cut", help="label the pixels from scribbles or a box")
    cut.add_argument("image", type=Path, help="a picture, or a project .zip")
    cut.add_argument("scribbles", type=Path, nargs="?", help="not needed with a project or --box")
    written = "a .png of the mask, or of the classes if there are more than two; or a .tif of those"
    cut.add_argument("-o", "--output", type=Path, required=True, help=written)
    cut.add_argument("--areas", type=Path, help="also write each class's area to this .csv")
    cut.add_argument("--transparent", action="store_true", help="write a cut-out, not a mask")
    cut.add_argument("--method", choices=SCRIBBLE_METHODS, help="default: graphcut")
    cut.add_argument(
        "--box", type=float, nargs=4, metavar=("X0", "Y0", "X1", "Y1"), help="for grabcut"
    )

    partition = commands.add_parser("partition", help="cut into segments without scribbles")
    partition.add_argument("image", type=Path, help="a picture, or a project .zip")
    partition.add_argument("-o", "--output", type=Path, required=True, help="the .png to write")
    partition.add_argument("--method", choices=PARTITION_METHODS, help="default: normalized")
    _add_parameters(partition, PARTITION_METHODS.values())

    evaluate = commands.add_parser("evaluate", help="score methods on a folder with true masks")
    evaluate.add_argument("folder", type=Path)
    evaluate.add_argument(
        "--method", choices=SCRIBBLE_METHODS, nargs="+", action="extend", help="default: all"
    )
    evaluate.add_argument("--csv", type=Path, help="also write every picture's scores here")
    evaluate.add_argument(
        "--jobs", type=int, default=1, help="pictures at a time; -1 for all cores"
    )
    for name in "images", "scribbles", "truth":
        evaluate.add_argument(f"--{name}", default=name, help=f"the subfolder (default: {name})")
    evaluate.add_argument("--boxes", type=Path, help="for grabcut: a CSV of name, x0, y0, x1, y1")
    evaluate.add_argument(
        "--dabs", type=int, default=0, help="simulate up to this many corrections of each result"
    )

    pairs: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "VALUE=CLASS"}
    meaning = "what each value or colour of the {} means, as in 255=1 0=2 or 0,255,0=1"
    for command in cut, evaluate:
        command.add_argument("--classes", **pairs, help=meaning.format("scribbles"))
    evaluate.add_argument("--truth-classes", **pairs, help=meaning.format("true masks"))

    homework = commands.add_parser("homework", help="write the homework's starter files")
    homework.add_argument("folder", type=Path)
    mark = commands.add_parser("mark", help="mark a class's answers files")
    mark.add_argument("folder", type=Path, help="a folder, a zip, or one answers file")
    mark.add_argument("--csv", type=Path, help="also write each student's marks here")
    for command in homework, mark:
        command.set_defaults(home="segmentation.homework.commands")

    for command in cut, partition, evaluate:
        command.add_argument("--max-side", type=int, help="work on a copy reduced to this size")
    for command in cut, evaluate:
        _add_parameters(command, SCRIBBLE_METHODS.values())
    return parser


def port(text: str) -> int:
    if not 0 < int(text) < 2**16:
        raise ValueError(text)
    return int(text)


def _add_parameters(command: argparse.ArgumentParser, methods: Iterable[type[Settings]]) -> None:
    """One flag for each parameter."""
    group = command.add_argument_group("the methods' parameters")
    parameters = {name: each for method in methods for name, each in method.parameters().items()}
    for name, parameter in parameters.items():
        default = "automatic" if parameter.default is None else parameter.default
        flag = flag_of(name)
        if parameter.kind is bool:
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=parameter.help)
        else:
            hint = f"{parameter.help} ({parameter.allowed}; default: {default})"
            group.add_argument(flag, metavar="VALUE", help=hint)
    command.set_defaults(parameter_names=list(parameters))
