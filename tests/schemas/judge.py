"""Usage: judge.py SCHEMAS KIND:FILE...

Holds each file against SCHEMAS/KIND.schema.json, and prints a line for each that is rejected.
"""
import json
import sys
from pathlib import Path

import jsonschema

validators = {}
for file in Path(sys.argv[1]).glob("*.schema.json"):
    schema = json.loads(file.read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    validators[file.name.split(".")[0]] = jsonschema.Draft7Validator(schema)

for argument in sys.argv[2:]:
    kind, file = argument.split(":", 1)
    errors = validators[kind].iter_errors(json.loads(Path(file).read_bytes()))
    error = jsonschema.exceptions.best_match(errors)
    if error:
        print(f"{argument}: {'.'.join(map(str, error.absolute_path))}: {error.message[:200]}")
