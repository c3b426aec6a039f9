#!/bin/sh
# Rewrites the `generated` directory beside each schema. It needs flatc 25.9.23, to match the npm runtime.
set -eu
cd "$(dirname "$0")/../src"
find . -name '*.fbs' | while read -r schema; do
  flatc --ts --ts-omit-entrypoint -o "$(dirname "$schema")/generated" "$schema"
done
