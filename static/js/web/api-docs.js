const docs = document.getElementById("docs");

// Swagger UI skips a level of headings, and leaves its introduction outside any landmark.
new MutationObserver(() => {
  for (const heading of docs.querySelectorAll(".opblock-tag, .models > h4")) heading.ariaLevel = "2";
  for (const heading of docs.querySelectorAll(".opblock h4")) heading.ariaLevel = "3";
  docs.querySelector(".information-container")?.setAttribute("role", "banner");
}).observe(docs, { childList: true, subtree: true });

// Without `validatorUrl: null`, Swagger UI would send the document's address to a validator on the internet.
SwaggerUIBundle({ url: docs.dataset.url, domNode: docs, validatorUrl: null });
