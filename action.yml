name: Review performance events
description: Check OProfile, Linux or perfmon event files with evcc, and say what a change means.
inputs:
  path:
    description: The top of the event tree. By default it is looked for in the checkout.
    default: ''
  base:
    description: The commit, branch or tag to compare with. By default it is that of the pull request or the push.
    default: ''
  exclude-cpus:
    description: Globs of CPUs to leave out, with blanks between.
    default: ''
  fail-on:
    description: The least serious new finding that fails the step, which is warning, error or never.
    default: warning
runs:
  using: composite
  steps:
    - name: Build evcc
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/packaging/action/build.sh"
    # Values reach the script only through its environment, so none can become a command.
    - name: Review the event files
      shell: bash
      env:
        REVIEW_PATH: ${{ inputs.path }}
        REVIEW_BASE: ${{ inputs.base }}
        REVIEW_EXCLUDE_CPUS: ${{ inputs.exclude-cpus }}
        REVIEW_FAIL_ON: ${{ inputs.fail-on }}
        PULL_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: sh "$GITHUB_ACTION_PATH/packaging/action/review.sh"
