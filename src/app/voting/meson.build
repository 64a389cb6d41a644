app_sources += files(
  'ballot-card.c',
  'voting-answers.c',
  'voting-panel.c',
  'voting-scores.c',
  'weight-card.c',
  'weight-row.c',
)
ui_files += [
  'ballot-card.ui',
  'ballot-rule.ui',
  'voting-panel.ui',
  'weight-card.ui',
  'weight-row.ui',
]
