name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  smoke:
    name: Smoke, with no GPU
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    env:
      KBENCH_ALL_VENDORS: 1
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Keep LibTorch and hipRTC
        uses: actions/cache@v4
        with:
          path: ~/.local/share/kbench
          key: deps-${{ runner.os }}-${{ hashFiles('scripts/lib/*.sh') }}
      - run: scripts/smoke.sh --device cpu
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('build/smoke.json') != '' }}
        run: |
          build/kbench report build/smoke.json --markdown build/smoke.md
          cat build/smoke.md >>"$GITHUB_STEP_SUMMARY"

  amd:
    name: All tests, on an AMD GPU
    # The variable keeps the job from waiting for a runner that does not exist. A fork's code must
    # not run on your machine.
    if: >-
      vars.KBENCH_AMD_RUNNER == 'true' &&
      (github.event_name != 'pull_request' ||
       github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: [self-hosted, linux, amd-gpu]
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Smoke, which fails if the GPU cannot be used
        run: scripts/smoke.sh --device gpu
      # Without root there is no sshd or Slurm, whose tests may therefore skip here.
      - run: CI=false scripts/test.sh
