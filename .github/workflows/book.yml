name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: book-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    runs-on: ubuntu-latest # it comes with Chrome, which the browser tests use
    timeout-minutes: 90
    env:
      SMART_CACHE: ${{ github.workspace }}/runs/cache
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Keep BERT between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: bert-base-chinese
      - name: Install, with the CPU build of torch
        run: |
          python -m venv .venv
          .venv/bin/pip install --no-deps --constraint constraints.txt \
            --index-url https://download.pytorch.org/whl/cpu torch
          make install
      - name: Fetch ASP6.6k, so that a book built on the sample is never published
        run: .venv/bin/python -c "from smart_lib.data import splits; splits.load('pool')"
      - run: make lint
      - run: make test
      - name: Build the book
        # ASP6.6k has no licence: the test problems' text stays out unless the owner asks for it.
        env:
          OPTIONS: ${{ vars.PUBLISH_TEST_TEXT == 'true' && '--test-text' || '' }}
        run: make book ARGS="$OPTIONS"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
