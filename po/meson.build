i18n.gettext('muster', preset: 'glib')
