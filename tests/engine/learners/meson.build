unit_tests = [
  'bagging',
  'contract',
  'feature-boost',
  'held-out',
  'many-levels',
  'network',
  'recipe',
  'reference',
  'svm',
  'titles',
  'tuning',
]
unit_deps = declare_dependency(
  link_with: static_library('generated', 'generated.c', 'mutate.c', dependencies: support_dep),
)
