src_include = include_directories('.')

configure_file(output: 'config.h', configuration: {
  'TUTTI_APP_ID': '"@0@"'.format(app_id),
  'TUTTI_VERSION': '"@0@"'.format(meson.project_version()),
  'TUTTI_LOCALEDIR_FROM_PREFIX': '"@0@"'.format(get_option('localedir')),
})

subdir('engine')
subdir('present')
subdir('charts')
subdir('cli')
subdir('app')
