import { serve } from "../shared/messages";
import { followAnnouncedPdfs } from "./announced-pdfs";
import { findPdfsInChromium } from "./chromium/find-pdfs";
import { openDoubts } from "./doubts";
import { findPdfsInFirefox } from "./firefox/find-pdfs";
import { readLastAgain } from "./fix-copy";
import { followTabs } from "./follow-tabs";
import { createMenu } from "./menu";
import { onOfferTaken } from "./notify";
import { copyAreaOf, pageService } from "./pages";
import { openReadable } from "./readable";
import { welcomeNewUsers } from "./setup";

const OFFERS = {
  doubts: openDoubts,
  whole: () => readLastAgain({ whole: true }),
  rectangle: copyAreaOf,
  readable: openReadable,
  setup: () => chrome.tabs.create({ url: "setup.html" }),
  popup: () => chrome.action.openPopup(),
};

createMenu();
followAnnouncedPdfs();
followTabs();
welcomeNewUsers();
onOfferTaken((offer, tabId) => OFFERS[offer](tabId));
serve("background", pageService);
if (BROWSER === "firefox") findPdfsInFirefox();
else findPdfsInChromium();
