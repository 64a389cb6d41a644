app_sources += files(
  'autosave.c',
  'job.c',
  'preferences.c',
  'session-steps.c',
  'session.c',
)
