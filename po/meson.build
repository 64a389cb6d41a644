translations = i18n.gettext('tutti', preset: 'glib')[0]
