name: keywright
description: Check the keywords and abstracts of LaTeX and Markdown manuscripts
branding:
  icon: tag
  color: green

inputs:
  paths:
    description: Manuscripts or folders to check, one on each line.
    default: .
  config:
    description: A settings file to use in place of the project's own.
    default: ""
  no-suppressions:
    description: Set to true to disregard the comments that dismiss findings.
    default: "false"
  format:
    description: One of github, text, json, sarif and html.
    default: github
  output:
    description: A file to write the results to, in place of the log.
    default: ""
  setup-options:
    description: Options for `keywright setup`, such as `--language en --no-library`.
    default: ""

# Inputs reach the scripts only as variables, and Python runs with -I, so nothing in a checkout is taken for code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - id: plan
      name: Name the cache
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SETUP_OPTIONS: ${{ inputs.setup-options }}
      run: |
        # The month is in the key so that the Anthology is fetched anew now and then.
        digest=$({ cat "$GITHUB_ACTION_PATH/pyproject.toml"; echo "$PYTHON $SETUP_OPTIONS"; } | cksum | tr ' ' -)
        if [ "$RUNNER_OS" = Windows ]; then programs=Scripts; else programs=bin; fi
        {
          echo "key=keywright-$RUNNER_OS-$RUNNER_ARCH-$(date +%Y-%m)-$digest"
          echo "folder=$RUNNER_TEMP/keywright"
          echo "programs=$RUNNER_TEMP/keywright/venv/$programs"
        } >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.folder }}

    - name: Install the CPU build of torch
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        FOLDER: ${{ steps.plan.outputs.folder }}
        PROGRAMS: ${{ steps.plan.outputs.programs }}
      run: |
        "$PYTHON" -I -m venv "$FOLDER/venv"
        "$PROGRAMS/python" -I -m pip install --quiet torch --index-url https://download.pytorch.org/whl/cpu

    - name: Install keywright
      shell: bash
      env:
        PROGRAMS: ${{ steps.plan.outputs.programs }}
      run: |
        "$PROGRAMS/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"

    - id: setup
      name: Fetch the encoders and the library
      shell: bash
      env:
        PROGRAMS: ${{ steps.plan.outputs.programs }}
        KEYWRIGHT_HOME: ${{ steps.plan.outputs.folder }}/home
        CONFIG: ${{ inputs.config }}
        SETUP_OPTIONS: ${{ inputs.setup-options }}
      run: |
        read -r -a command <<< "setup $SETUP_OPTIONS"
        if [ -n "$CONFIG" ]; then command+=(--config "$CONFIG"); fi
        "$PROGRAMS/keywright" "${command[@]}"

    # Saved now, because a check that fails would skip a save at the end of the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.folder }}

    - id: check
      name: Check
      shell: bash
      env:
        PROGRAMS: ${{ steps.plan.outputs.programs }}
        KEYWRIGHT_HOME: ${{ steps.plan.outputs.folder }}/home
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        NO_SUPPRESSIONS: ${{ inputs.no-suppressions }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        command=(check --format "$FORMAT")
        if [ -n "$CONFIG" ]; then command+=(--config "$CONFIG"); fi
        if [ "$NO_SUPPRESSIONS" = true ]; then command+=(--no-suppressions); fi
        if [ -n "$OUTPUT" ]; then command+=(--output "$OUTPUT"); fi
        command+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then command+=("$path"); fi
        done <<< "$PATHS"
        if [ "$FORMAT" != github ]; then
          # The runner obeys ##[command] anywhere in a line, and the other formats quote the manuscript.
          resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
          echo "::stop-commands::$resume"
          trap 'echo "::$resume::"' EXIT
        fi
        "$PROGRAMS/keywright" "${command[@]}"
