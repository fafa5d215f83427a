"""Write src/generated/ from the Python protocol: ``python clients/web/generate.py``."""

import ast
import inspect
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from samedeal_protocol import cards, documents, errors, events, requests, text, views
from samedeal_protocol.games import GAMES, TURN, UNDO, canfield, golf

FOLDER = Path(__file__).parent / "src" / "generated"
HEADER = "// Written by generate.py from samedeal_protocol. Do not edit.\n"

TYPESCRIPT = {
    "int": "number",
    "float": "number",
    "str": "string",
    "bool": "boolean",
    "None": "null",
    # A browser has globals by these names.
    "Error": "ServerError",
    "Event": "ServerEvent",
    "Request": "BaseRequest",
    "Text": "string",
    "Count": "number",
}
UNTYPED_BASES = {"BaseModel", "Beat", "Message", "TypedDict"}
NOT_TYPES = {"Beat", "Count", "Message", "Rejected", "Text"}


def type_of(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return TYPESCRIPT.get(name, name)
        case ast.Constant(value):
            return json.dumps(value)
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{type_of(left)} | {type_of(right)}"
        case ast.Subscript(ast.Name(generic), inner):
            return generic_of(generic, inner.elts if isinstance(inner, ast.Tuple) else [inner])
    raise NotImplementedError(f"No TypeScript for {ast.unparse(node)}")


def generic_of(generic: str, arguments: list[ast.expr]) -> str:
    if generic == "Annotated":
        return type_of(arguments[0])
    types = [type_of(argument) for argument in arguments]
    match generic, types:
        case "Literal", _:
            return " | ".join(types)
        case "list" | "Sequence", [item]:
            return f"({item})[]" if "|" in item else f"{item}[]"
        case "tuple", _:
            return f"[{', '.join(types)}]"
        case "dict", [key, value]:
            return f"Record<{key}, {value}>"
    raise NotImplementedError(f"No TypeScript for {generic}")


def interface_of(node: ast.ClassDef) -> str:
    bases = [type_of(base) for base in node.bases if ast.unparse(base) not in UNTYPED_BASES]
    extends = f" extends {', '.join(bases)}" if bases else ""
    tag = "".join(
        f"  type: {type_of(each.value)};\n" for each in node.keywords if each.arg == "tag"
    )
    fields = tag + "".join(
        f"  {ast.unparse(field.target)}{'?' if field.value else ''}: {type_of(field.annotation)};\n"
        for field in node.body
        if isinstance(field, ast.AnnAssign)
    )
    return f"export interface {TYPESCRIPT.get(node.name, node.name)}{extends} {{\n{fields}}}\n"


def protocol() -> Iterator[str]:
    yield "export type Card = string;\nexport type Move = string;\n"
    for module in (errors, views, requests, events, documents):
        for node in ast.parse(inspect.getsource(module)).body:
            match node:
                case ast.ClassDef(name) if name not in NOT_TYPES:
                    yield interface_of(node)
                case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                    if name not in NOT_TYPES:
                        yield f"export type {TYPESCRIPT.get(name, name)} = {type_of(value)};\n"


def constants(**values: object) -> str:
    return "".join(f"export const {name} = {json.dumps(each)};\n" for name, each in values.items())


def facts() -> Iterator[str]:
    yield constants(
        RANKS=cards.RANKS,
        SUITS=cards.SUITS,
        DECK_SIZE=cards.DECK_SIZE,
        UNSEEN=cards.UNSEEN,
        TURN=TURN,
        UNDO=UNDO,
        MAX_NAME_CHARS=text.MAX_NAME_CHARS,
        CODE_LENGTH=text.CODE_LENGTH,
    )
    fields = {
        "name": "string",
        "title": "string",
        "piles": "string[]",
        "proved_deals": "boolean",
        "race_s": "number",
        "race_range_s": "[number, number]",
        "daily_s": "number",
        "solo_s": "number",
    }
    members = "".join(f"  {field}: {kind};\n" for field, kind in fields.items())
    yield f"export interface GameFacts {{\n{members}}}\n"
    yield f"export type GameName = {' | '.join(map(json.dumps, GAMES))};\n"
    rows = "".join(
        f"  {name}: {json.dumps({field: getattr(game, field) for field in fields})},\n"
        for name, game in GAMES.items()
    )
    yield f"export const GAMES: Record<GameName, GameFacts> = {{\n{rows}}};\n"


def table_of(name: str, fits: Mapping[cards.Card, frozenset[cards.Card]]) -> str:
    rows = "".join(f'  "{card}": "{" ".join(sorted(under))}",\n' for card, under in fits.items())
    return f"export const {name}: Record<string, string> = {{\n{rows}}};\n"


def fits() -> Iterator[str]:
    yield table_of("PLAYS_ON", golf.PLAYS_ON)
    yield table_of("BUILDS_ON", canfield.BUILDS_ON)


def files() -> dict[Path, str]:
    writers = (protocol, facts, fits)
    return {FOLDER / f"{write.__name__}.ts": "\n".join((HEADER, *write())) for write in writers}


if __name__ == "__main__":
    for path, source in files().items():
        path.write_text(source)
