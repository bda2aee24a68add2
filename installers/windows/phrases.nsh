; Setup speaks the language of Windows, or else English.
!macro Phrase name english french
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_FRENCH} "${french}"
!macroend

!insertmacro Phrase Language "en" "fr"
!insertmacro Phrase TooOld "Clearcopy needs Windows 10 or 11." "Clearcopy demande Windows 10 ou 11."
!insertmacro Phrase Copying "Copying the files…" "Copie des fichiers…"
!insertmacro Phrase Trying "Trying Clearcopy on a sample. This can take a minute…" \
  "Essai de Clearcopy sur un exemple. Cela peut prendre une minute…"
!insertmacro Phrase Failed "Clearcopy was not installed. If a virus scanner has removed one of its files, allow the folder $INSTDIR there, and try again." \
  "Clearcopy n'a pas été installé. Si un antivirus a supprimé un de ses fichiers, autorisez-y le dossier $INSTDIR, puis réessayez."
!insertmacro Phrase Installed "Clearcopy is installed" "Clearcopy est installé"
!insertmacro Phrase OneStepLeft "One step is left: add it to your browser." \
  "Il reste une étape : l'ajouter à votre navigateur."
!insertmacro Phrase Upgraded "Clearcopy is up to date" "Clearcopy est à jour"
!insertmacro Phrase RestartBrowser "Restart your browser when it suits you. These steps add Clearcopy to another one." \
  "Redémarrez votre navigateur. Ces étapes ajoutent Clearcopy à un autre."
!insertmacro Phrase Chromiums "C&hrome, Edge or Brave" "C&hrome, Edge ou Brave"
!insertmacro Phrase FirstStep "1. Paste this into the browser's address bar, and press Enter." \
  "1. Collez ceci dans la barre d'adresse du navigateur, puis appuyez sur Entrée."
!insertmacro Phrase CopyAddress "Copy the &address" "Copier l'&adresse"
!insertmacro Phrase LoadUnpacked "2. Turn on “Developer mode”, and then choose “Load unpacked”." \
  "2. Activez « Mode développeur », puis « Charger l'extension non empaquetée »."
!insertmacro Phrase LoadAddOn "2. Choose “Load Temporary Add-on”. Firefox keeps it only until it quits." \
  "2. Choisissez « Charger un module complémentaire temporaire », à chaque démarrage."
!insertmacro Phrase PickFolder "3. Pick this folder, or paste its path." \
  "3. Choisissez ce dossier, ou collez son chemin."
!insertmacro Phrase PickFile "3. Pick this file, or paste its path." "3. Choisissez ce fichier, ou collez son chemin."
!insertmacro Phrase CopyPath "Copy the &path" "Copier le chem&in"
!insertmacro Phrase Afterwards "A page then opens with a broken PDF to try." \
  "Une page s'ouvre alors, avec un PDF abîmé pour essayer."
!insertmacro Phrase Removal "This removes Clearcopy and the languages that you added. Your corrections are kept. Remove the extension on your browser's extensions page too." \
  "Ceci supprime Clearcopy et les langues ajoutées. Vos corrections sont conservées. Supprimez aussi l'extension sur la page des extensions du navigateur."
