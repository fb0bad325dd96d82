name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.x"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the X tools
        working-directory: tests
        run: |
          sudo apt-get update -qq
          python -c 'from environment import APT_PACKAGES; print(*APT_PACKAGES)' |
            xargs sudo apt-get install -qq -y --no-install-recommends
      - run: .ci/run
      - name: Check the coverage
        run: python tests/run.py
      - run: python tests/run.py -q -m slow

  windows-and-macos:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      # With CI set, a skipped test is a failure, and the tests that need X11 are skipped here.
      - name: Run the tests
        shell: bash
        run: |
          unset CI
          python tests/run.py

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: python docs/build.py
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  publish:
    if: vars.PUBLISH_SITE == 'true' && github.event_name == 'push' && github.ref_name == 'main'
    needs: site
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
