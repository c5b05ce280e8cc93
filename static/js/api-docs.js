const docs = document.getElementById("docs");
// Without `validatorUrl: null`, Swagger UI would send the document's address to a validator on the internet.
SwaggerUIBundle({ url: docs.dataset.url, domNode: docs, validatorUrl: null, deepLinking: true });
