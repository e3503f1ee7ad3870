# shellcheck shell=bash disable=SC2154
# Hugging Face's transformers, for the tests that import models by name. It is kept in a folder of
# its own, and uses the build's PyTorch.

fill_with_transformers() {
  "$1" -m pip install --retries 1 --no-compile --target "$2" transformers
}

# Sets KBENCH_TEST_TRANSFORMERS to a folder for PYTHONPATH, unless the build's Python needs none.
want_transformers() {
  local python release name packages
  python=$(cached KBENCH_PYTHON)
  [[ -n $python ]] || return 0
  "$python" -c 'import importlib.util as u; exit(not u.find_spec("transformers"))' && return
  release=$("$python" -c 'import sys; print(*sys.version_info[:2], sep=".")')
  name=transformers-python$release
  packages=$deps/$name/lib/python$release/site-packages
  if ! is_whole "$name"; then
    MAMBA_COMPILE_PYC=false conda_install "$name" "python=$release" transformers ||
      { ! offline && private_install "$name" fill_with_transformers "$python" "$packages"; } ||
      { note "transformers could not be installed, so its tests are skipped" && return; }
    # Compiles the few of its modules that are used. The sandbox could not keep the result.
    PYTHONPATH=$packages "$python" -c \
      'from transformers import AutoModel, GPT2Model, GPTNeoModel, OPTModel' || true
  fi
  export KBENCH_TEST_TRANSFORMERS=$packages
}
