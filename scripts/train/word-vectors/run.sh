#!/bin/sh
# Rebuilds server/src/descriptions/meaning/word-vectors.json. Needs Python 3.11 or later, and Hugging Face's hub.
set -eu
corpus=${1:?Give the folder that holds skills.jsonl and triggers.jsonl.}
environment=$(mktemp -d)
trap 'rm -rf "$environment"' EXIT
python3 -m venv "$environment"
"$environment/bin/pip" install --quiet \
  huggingface_hub==1.33.0 jieba==0.42.1 numpy==2.4.6 safetensors==0.8.0 scipy==1.17.1 tokenizers==0.22.1
OPENBLAS_NUM_THREADS=1 "$environment/bin/python" -B "$(dirname "$0")/distil.py" "$corpus"
