# PyInstaller's recipe. It is run by build.py, which first makes the icon and gathers the licences.
from pathlib import PurePath

from bundling import HERE, WORK, contents
from bundling.layout import LINUX, MACOS, THIS
from dicewright import __version__

icon = None if THIS is LINUX else str(WORK / THIS.icon)

# A .app is signed as it is made, so nothing can be added to it afterwards.
licences = [(str(WORK / "licences"), "licences")] if THIS is MACOS else []

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(HERE.parent), *(str(package.parent) for package in contents.PACKAGES)],
    hiddenimports=list(contents.own_modules()),
    datas=[*contents.own_data(), *licences],
    excludes=list(contents.UNUSED_MODULES),
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=PurePath(THIS.program).stem,
    console=False,
    icon=icon,
    upx=False,
)
folder = COLLECT(
    program,
    [entry for entry in (*analysis.binaries, *analysis.datas) if contents.is_wanted(entry[0])],
    name="Dicewright",
    upx=False,
)
if THIS is MACOS:
    BUNDLE(
        folder,
        name=THIS.folder,
        icon=icon,
        bundle_identifier="app.dicewright.Dicewright",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
            "LSApplicationCategoryType": "public.app-category.dice-games",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Inventories, builds, roll logs and random tables",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.data", "public.folder"],
                }
            ],
        },
    )
