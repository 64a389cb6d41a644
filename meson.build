project('tutti', 'c', 'cpp',
  version: '0.5.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.tutti.Tutti'
prefix = get_option('prefix')
# The library has no public API, so it stays out of the linker's search path.
private_libdir = get_option('libdir') / 'tutti'
private_rpath = '$ORIGIN/..' / private_libdir

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Tutti"',
  '-DGETTEXT_PACKAGE="tutti"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  # Fused multiply-adds would make results depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-semantic-interposition',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wformat-security',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wvla',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74')
math_dep = cc.find_library('m')
openmp_dep = dependency('openmp', language: 'c')
codec_deps = [
  dependency('libzip'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('xlsxwriter'),
  cc.find_library('readstat', has_headers: 'readstat.h'),
]

subdir('data')
subdir('src')
subdir('po')
subdir('tests')

alias_target('programs', codecs_lib, tutti_app, tutti_cli, compiled_schemas, desktop_file, metainfo_file, translations)
