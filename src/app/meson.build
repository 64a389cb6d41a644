adwaita_dep = dependency('libadwaita-1', version: '>= 1.2')

app_sources = files('application.c')
ui_files = []
foreach folder : [
  'core',
  'widgets',
  'dialogs',
  'panels',
  'lessons',
  'window',
]
  subdir(folder)
endforeach

ui_entries = []
foreach name : ui_files
  ui_entries += '<file>ui/@0@</file>'.format(name)
endforeach

app_resources = gnome.compile_resources('resources',
  configure_file(
    input: 'resources.xml.in',
    output: 'resources.xml',
    configuration: {'UI_FILES': '\n    '.join(ui_entries)},
  ),
  source_dir: meson.project_source_root(),
)

# The tests link everything but main().
app_deps = [engine_dep, charts_dep, adwaita_dep]
app_dep = declare_dependency(
  link_whole: static_library('app', app_sources, app_resources, dependencies: app_deps),
  dependencies: app_deps,
)

tutti_app = executable('tutti', 'main.c',
  dependencies: app_dep,
  link_language: 'c',
  install: true,
  install_rpath: private_rpath,
)
