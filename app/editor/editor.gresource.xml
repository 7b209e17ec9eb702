<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/muster/Editor">
    <file>browser/browser.ui</file>
    <file>code/code_view.ui</file>
    <file>plugins/plugins_view.ui</file>
    <file>dialogs/chooser.ui</file>
    <file>dialogs/import_dialog.ui</file>
    <file>dialogs/name_dialog.ui</file>
    <file>inspector/formula.lang</file>
    <file>inspector/inspector.ui</file>
    <file>inspector/row.ui</file>
    <file>steering/steering_view.ui</file>
    <file>export/export_view.ui</file>
    <file>assets/gallery.ui</file>
    <file>query/view.ui</file>
    <file>report/report_row.ui</file>
    <file>table/table.ui</file>
    <file>tabs/tabs.ui</file>
    <file>utility/row.ui</file>
    <file>utility/view.ui</file>
    <file>welcome/welcome.ui</file>
    <file>window/window.ui</file>
    <file>goap/situation_page.ui</file>
    <file>debug/agent_panel.ui</file>
    <file>debug/dropper.ui</file>
    <file>debug/match_bar.ui</file>
    <file>debug/profile_panel.ui</file>
    <file>debug/timeline_panel.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/muster/Editor/icons/scalable/actions">
    <file alias="muster-ai-symbolic.svg">icons/muster-ai-symbolic.svg</file>
    <file alias="muster-game-symbolic.svg">icons/muster-game-symbolic.svg</file>
    <file alias="muster-map-symbolic.svg">icons/muster-map-symbolic.svg</file>
    <file alias="muster-scenario-symbolic.svg">icons/muster-scenario-symbolic.svg</file>
    <file alias="muster-steering-symbolic.svg">icons/muster-steering-symbolic.svg</file>
    <file alias="muster-step-symbolic.svg">icons/muster-step-symbolic.svg</file>
    <file alias="muster-units-symbolic.svg">icons/muster-units-symbolic.svg</file>
    <file alias="org.muster.Editor.svg">icons/org.muster.Editor.svg</file>
  </gresource>
</gresources>
