<#macro page title script>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex">
<title>${title}<#if shopName?has_content> · ${shopName}</#if></title>
<link rel="icon" href="reset-assets/key.svg">
<link rel="stylesheet" href="reset-assets/page.css">
<script type="module" src="reset-assets/${script}.js"></script>
</head>
<body>
<header>
  <img src="reset-assets/key.svg" alt="" width="32" height="32">
  <span>${shopName?has_content?then(shopName, "Your account")}</span>
</header>
<main>
  <noscript><p class="fault">This page needs JavaScript. Please turn it on and reload.</p></noscript>
<#nested>
</main>
</body>
</html>
</#macro>

<#macro signIn text class="">
<#if loginUrl?has_content><p><a class="${class}" href="${loginUrl}">${text}</a></p></#if>
</#macro>
