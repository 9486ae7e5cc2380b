"use strict";

const { schema, csrf } = document.getElementById("docs").dataset;

SwaggerUIBundle({
  url: schema,
  dom_id: "#docs",
  deepLinking: true,
  validatorUrl: null, // it would send the schema's address to another site
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrf; // so that "Try it out" works when signed in, with no token
    return request;
  },
});
