name: cgprof check
description: Fail a change that makes a program run more instructions, miss caches or allocate more
inputs:
  against:
    description: The revision to compare with. If it is empty, the committed baseline is used
    default: ${{ github.base_ref }}
  build:
    description: A shell command that builds the benchmarks, if cgprof.ini has none
    default: ''
  arguments:
    description: More for cgprof check, such as limits or a program. Quotes join words
    default: ''
  working-directory:
    description: The folder of cgprof.ini
    default: .
  artifact:
    description: The name under which a failure's profiles and pages are uploaded
    default: cgprof-${{ github.job }}-${{ strategy.job-index }}
outputs:
  status:
    description: 0 within the limits, 3 over one, 2 for a broken measurement
    value: ${{ steps.check.outputs.status }}
  folder:
    description: The folder with the profiles and pages
    value: ${{ steps.check.outputs.folder }}
runs:
  using: composite
  steps:
    - if: inputs.against != ''
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/cgprof-cache
        key: cgprof-${{ runner.arch }}-${{ github.job }}-${{ strategy.job-index }}-${{ github.sha }}
        restore-keys: cgprof-${{ runner.arch }}-${{ github.job }}-${{ strategy.job-index }}-
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CGPROF_ACTION_AGAINST: ${{ inputs.against }}
        CGPROF_ACTION_BUILD: ${{ inputs.build }}
        CGPROF_ACTION_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/scripts/github-action"'
    - if: failure() && steps.check.outputs.folder != ''
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.check.outputs.folder }}
