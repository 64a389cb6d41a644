app_sources += files(
  'lesson.c',
  'lessons.c',
)
ui_files += [
  'lesson.ui',
  'lessons.ui',
]
