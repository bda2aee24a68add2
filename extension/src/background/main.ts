import { serve } from "../shared/messages";
import type { Offer } from "../shared/notice";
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

const OFFERS: Record<Offer["action"], (tabId: number, offer: Offer) => unknown> = {
  doubts: openDoubts,
  whole: () => readLastAgain({ whole: true }),
  rectangle: copyAreaOf,
  readable: (tabId) => openReadable(tabId),
  setup: () => chrome.tabs.create({ url: "setup.html" }),
  language: (_, { language = "" }) => chrome.tabs.create({ url: `setup.html?language=${language}` }),
  popup: () => chrome.action.openPopup(),
};

createMenu();
followAnnouncedPdfs();
followTabs();
welcomeNewUsers();
onOfferTaken((offer, tabId) => OFFERS[offer.action](tabId, offer));
serve("background", pageService);
if (BROWSER === "firefox") findPdfsInFirefox();
else findPdfsInChromium();
