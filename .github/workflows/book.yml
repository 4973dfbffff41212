name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1" # weekly, on the newest dependencies, and never published

permissions:
  contents: read

concurrency:
  group: book-${{ github.ref }}-${{ github.event_name == 'schedule' }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    runs-on: ubuntu-latest # it comes with Chrome and npm, which the book and its tests use
    timeout-minutes: 90
    env:
      SMART_CACHE: ${{ github.workspace }}/runs/cache
      PINS: ${{ github.event_name != 'schedule' && '--constraint=constraints.txt' || '--upgrade' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Keep BERT between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/huggingface
          key: bert-base-chinese
      - name: Install, with the CPU build of torch
        run: |
          python -m venv .venv
          .venv/bin/pip install --no-deps "$PINS" \
            --index-url https://download.pytorch.org/whl/cpu torch
          make install
      - name: Fetch every data set, so that a book built on the sample is never published
        run: make data
      - run: make lint
      - run: make test
      - run: make readme
      - name: Build the book, and check it in a browser
        # ASP6.6k has no licence: the test problems' text stays out unless the owner asks for it.
        env:
          OPTIONS: ${{ vars.PUBLISH_TEST_TEXT == 'true' && '--test-text' || '' }}
        run: make audit ARGS="--repository $GITHUB_SERVER_URL/$GITHUB_REPOSITORY $OPTIONS"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/notebooks/*.ipynb

  # Colab opens a notebook only from GitHub, so the built ones go on a branch of their own.
  colab:
    if: github.ref == 'refs/heads/main' && github.event_name != 'schedule'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: notebooks
          path: notebooks
      - name: Replace the branch colab
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet --initial-branch colab
          git add notebooks
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --quiet --message "Build the notebooks of $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" colab || {
            echo "::error::The Colab buttons need the branch colab. Under Settings > Rules, let Actions force-push to it."
            exit 1
          }

  publish:
    needs: colab
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
