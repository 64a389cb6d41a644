app_sources += files(
  'autosave.c',
  'history.c',
  'job.c',
  'preferences.c',
  'session-steps.c',
  'session.c',
  'watch.c',
)
