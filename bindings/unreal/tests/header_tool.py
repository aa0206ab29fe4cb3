"""Stands in for Unreal Header Tool: checks the plugin's headers against its rules, and writes their .generated.h."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The types of the engine that a Blueprint can hold.
ENGINE_TYPES = {"void", "bool", "uint8", "int32", "int64", "float", "double", "FString", "FVector", "FBox"}
SPECIFIERS = r"\(((?:[^()]|\([^()]*\))*)\)"


def is_blueprint_type(name: str, declared: set[str]) -> bool:
    name = re.sub(r"\b(const|static)\b|&", "", name).strip()
    if container := re.fullmatch(r"(?:TArray|TMap)<([^<>]*)>", name):
        return all(is_blueprint_type(item, declared) for item in container[1].split(","))
    return name in ENGINE_TYPES | declared or bool(re.fullmatch(r"[UA]\w+\*|TObjectPtr<[UA]\w+>", name))


def faults(file: Path, text: str, declared: set[str]) -> Iterator[str]:
    if re.findall(r'#include "(.*)"', text)[-1] != f"{file.stem}.generated.h":
        yield f"include {file.stem}.generated.h last"
    for name in re.findall(r"UENUM\(BlueprintType\)\s*enum class (\w+)\b(?! : uint8)", text):
        yield f"base {name} on uint8"
    if len(re.findall(r"\bU(?:CLASS|STRUCT)\(", text)) != text.count("GENERATED_BODY()"):
        yield "begin each UCLASS and USTRUCT with GENERATED_BODY()"
    for name in re.findall(r"(?<!\)\n)^    (?:[UA]\w+\*|TObjectPtr<\w+>) (\w+)(?: = \w+)?;", text, re.MULTILINE):
        yield f"make {name} a UPROPERTY or a weak pointer, so that garbage collection knows of it"

    properties = re.findall(rf"UPROPERTY{SPECIFIERS}\s*([^;=]+) (\w+)( = [^;]+)?;", text)
    for specifiers, kind, name, value in properties:
        if "Category" not in specifiers:
            yield f"give {name} a Category"
        if not is_blueprint_type(kind, declared):
            yield f"give {name} a type that Blueprints have, and not {kind}"
        if not value and re.fullmatch(r"bool|u?int\d+|float|double|FVector|E\w+", kind):
            yield f"give {name} a first value"

    functions = re.findall(rf"UFUNCTION{SPECIFIERS}\s*([^(]+) (\w+){SPECIFIERS}", text)
    if len(functions) != text.count("UFUNCTION(") or len(properties) != text.count("UPROPERTY("):
        yield "write each UFUNCTION and UPROPERTY in a form that this tool can read"
    for specifiers, result, name, listed in functions:
        parameters = dict(each.split("=")[0].strip().rsplit(" ", 1)[::-1] for each in listed.split(",") if each)
        if "Category" not in specifiers:
            yield f"give {name} a Category"
        if [other[2] for other in functions].count(name) > 1:
            yield f"give each overload of {name} a name of its own"
        for kind in (result, *parameters.values()):
            if not is_blueprint_type(kind, declared):
                yield f"use a type that Blueprints have in {name}, and not {kind}"
        for parameter in parameters.keys() & {each[2] for each in properties}:
            yield f"rename the parameter {parameter} of {name}, which hides a property"
        for parameter in set(re.findall(r'(?:AutoCreateRefTerm|WorldContext) = "(\w+)"', specifiers)) - set(parameters):
            yield f"name a parameter of {name} in its metadata, and not {parameter}"


def generated(file: Path, text: str) -> Iterator[str]:
    yield f"#undef CURRENT_FILE_ID\n#define CURRENT_FILE_ID {file.stem}\n"
    for body in re.finditer(r"\w+ WAYFARE_API (\w+)(?: : public (\w+))?\s*{\s*GENERATED_BODY", text):
        line = text.count("\n", 0, body.end()) + 1
        members = f"STAND_IN_CLASS({body[1]}, {body[2]})" if body[2] else ""
        yield f"#define {file.stem}_{line} {members}\n"


def main(headers: Path, out: Path) -> str:
    texts = {file: file.read_text("utf-8") for file in sorted(headers.glob("*.h"))}
    declaration = r"\(BlueprintType\)\s*(?:enum class|struct WAYFARE_API) (\w+)|DYNAMIC_MULTICAST_DELEGATE\w*\((\w+)"
    declared = {"".join(names) for text in texts.values() for names in re.findall(declaration, text)}
    for file, text in texts.items():
        (out / f"{file.stem}.generated.h").write_text("".join(generated(file, text)), "utf-8")
    return "\n".join(f"{file}: {fault}" for file, text in texts.items() for fault in faults(file, text, declared))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])) or 0)
