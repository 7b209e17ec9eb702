"""Usage: judge.py SCHEMAS FILE...

Holds each document against the schema in SCHEMAS that its `$schema` line names, and prints one
line for each that is rejected.
"""
import json
import sys
from pathlib import Path

import jsonschema

validators = {}
for file in Path(sys.argv[1]).glob("*.schema.json"):
    schema = json.loads(file.read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    validators[file.name] = jsonschema.Draft7Validator(schema)

for file in map(Path, sys.argv[2:]):
    document = json.loads(file.read_bytes())
    errors = validators[Path(document["$schema"]).name].iter_errors(document)
    error = jsonschema.exceptions.best_match(errors)
    if error:
        print(f"{file}: {'.'.join(map(str, error.absolute_path))}: {error.message[:200]}")
