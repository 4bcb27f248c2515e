- id: warplens
  name: warplens
  description: Report what the project's GPU targets cannot build
  # The whole project is checked, because a changed header breaks the units that include it.
  entry: warplens check .
  language: rust
  files: '(\.(cu|cuh|hip|h|hpp)|warplens\.toml)$'
  pass_filenames: false
- id: warplens-changed
  name: warplens (changed units)
  description: The same, for the staged units only
  entry: warplens check --force-exclude
  language: rust
  files: '\.(cu|hip)$'
  require_serial: true
