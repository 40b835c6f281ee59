name: Model tests

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
      - run: pip install -r requirements.txt # Lists pytest-wug.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/wug
          key: wug-${{ github.sha }}
          restore-keys: wug-
      # Fetch or train ./candidate here.
      - run: pytest modeltests/ --model=./candidate --baseline=released.json --results=candidate.json --junitxml=junit.xml
      - if: ${{ !cancelled() && hashFiles('candidate.json') != '' }}
        run: wug compare released.json candidate.json --markdown >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: model-tests
          path: |
            candidate.json
            junit.xml
