translations = i18n.gettext('muster', preset: 'glib')[0]
