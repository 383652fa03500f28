grade:
  image: python:3.13
  timeout: 20 minutes
  interruptible: true
  variables:
    PIP_CACHE_DIR: $CI_PROJECT_DIR/.cache/pip
  cache:
    key:
      files: [pyproject.toml]
    paths: [.cache/pip]
    when: always
  script:
    - python -m pip install --quiet .
    - python -m grader grade student --junit report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
