#!/usr/bin/python3
"""The least browser that WebKitWebDriver can drive. MiniBrowser is always private when driven, and so has no OPFS."""
import os
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2

# Safari has these, and WebKitGTK only on request.
FEATURES = {"StorageAPI", "StorageAPIEstimate", "FileSystem", "FileSystemWritableStream", "AccessHandle"}

profile = sys.argv[1]
settings = WebKit2.Settings()
features = WebKit2.Settings.get_all_features()
for feature in map(features.get, range(features.get_length())):
    if feature.get_identifier() in FEATURES:
        settings.set_feature_enabled(feature, True)
data = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=profile)
context = WebKit2.WebContext(website_data_manager=data)
context.set_preferred_languages(["en-US"])


def open_window(_session):
    view = WebKit2.WebView(web_context=context, settings=settings, is_controlled_by_automation=True)
    window = Gtk.Window(child=view, default_width=1270, default_height=860)
    view.connect("close", lambda _: window.destroy())
    window.show_all()
    return view


def start(_context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("Larder's tests")
    session.set_application_info(about)
    session.connect("create-web-view", open_window)


def save(_context, download):
    path = os.path.join(profile, "download")
    download.connect("decide-destination", lambda *_: download.set_destination(path + ".part") or True)
    download.connect("finished", lambda _: os.rename(path + ".part", path))


context.connect("automation-started", start)
context.connect("download-started", save)
context.set_automation_allowed(True)
Gtk.main()
